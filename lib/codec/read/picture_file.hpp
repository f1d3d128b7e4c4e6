#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/read/byte_reader.hpp"
#include "mode13/animation.hpp"

namespace mode13 {

/// What a file stores for one frame: a rectangle to put on the frame before.
struct Patch {
  enum Disposal { kKeep, kClear, kRestore };

  Rect area;                  ///< May reach past the right and the bottom.
  bool blends = false;        ///< Drawn over what is there, or in its place.
  Disposal disposal = kKeep;  ///< What becomes of the area before the next frame.
  Fraction duration;          ///< Zero for a still.
  std::uint64_t offset = 0;   ///< Of its data in the file.
};

/// A picture file whose headers have been read and checked against the limits.
struct PictureFile {
  Size size;
  int plays = kForever;
  std::vector<Patch> patches;
  /// Writes the pixels of a patch, to a view of its size. Callable from any thread.
  std::function<void(const Patch&, ImageView)> decode;

  static PictureFile still(Size size, std::function<void(ImageView)> decode);

  /// Adds a frame, within the limit on their number.
  void add(const Patch& patch);
};

/// Tells the format by the content. Errors, now or on decoding, name `file`.
PictureFile open_picture(ByteSpan bytes, const std::string& file);
PictureFile open_picture(const std::filesystem::path& file);

// Each format, from the start of the file.
PictureFile open_png(ByteReader reader);
PictureFile open_gif(ByteReader reader);
PictureFile open_bmp(ByteReader reader);
PictureFile open_jpeg(ByteReader reader);
PictureFile open_tga(ByteReader reader);

/// Turns a still as its EXIF data, from the TIFF header on, says.
PictureFile turned_upright(PictureFile still, ByteSpan exif);

[[noreturn]] void throw_damaged(std::string_view format, std::string_view why);

inline constexpr std::string_view kSaveAsReadable = "save it as PNG, JPEG, GIF, BMP or TGA";

}  // namespace mode13
