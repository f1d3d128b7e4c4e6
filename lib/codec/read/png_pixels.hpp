#pragma once

#include <array>
#include <optional>
#include <vector>

#include "codec/png/png_format.hpp"
#include "core/byte_sink.hpp"
#include "mode13/image.hpp"

namespace mode13 {

/// What the chunks before the pixels say about them.
struct PngHeader {
  PngPixelFormat format;
  bool interlaced = false;
  std::vector<Pixel> palette;
  std::optional<std::array<int, 3>> transparent;  ///< In the file's own depth; grey thrice.
};

/// Inflates, unfilters and expands the joined data chunks of one picture.
void decode_png_pixels(const PngHeader& header, ByteSpan compressed, ImageView to);

/// Undoes `filter` on `count` bytes. All three rows need `kRowMargin` after them.
void unfilter_row(PngFilter filter, int pixel_bytes, const std::uint8_t* filtered,
                  const std::uint8_t* above, int count, std::uint8_t* to);

/// `from` needs `kRowMargin` after it.
void expand_rgb(const std::uint8_t* from, std::span<Pixel> to);

}  // namespace mode13
