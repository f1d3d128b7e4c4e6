#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What reading and writing PNG share.
namespace mode13 {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

enum class PngColor : std::uint8_t { kGray = 0, kRgb = 2, kIndexed = 3, kGrayAlpha = 4, kRgba = 6 };
enum class PngFilter : std::uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

struct PngPixelFormat {
  PngColor color = PngColor::kRgba;
  int depth = 8;  ///< Bits a channel.

  constexpr int channels() const {
    if (color == PngColor::kRgb) return 3;
    if (color == PngColor::kRgba) return 4;
    return color == PngColor::kGrayAlpha ? 2 : 1;
  }
  /// How far back the filters look for the pixel on the left.
  constexpr int pixel_bytes() const { return (channels() * depth + 7) / 8; }
  constexpr int row_bytes(int width) const { return (width * channels() * depth + 7) / 8; }
};

/// Vector code reads and writes up to this many bytes on either side of a row.
inline constexpr int kRowMargin = 64;

}  // namespace mode13
