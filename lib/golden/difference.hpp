#pragma once

#include <cstdint>

#include "mode13/image.hpp"

// Pictures that are compared have one size.
namespace mode13 {

struct Tolerance {
  int levels = 0;  ///< How far each of red, green, blue and alpha may be off.
  /// Whether two wholly transparent pixels are alike, whatever their colours.
  bool ignores_invisible = false;
};

struct PixelDifference {
  std::int64_t pixels = 0;  ///< That are beyond the tolerance.
  int largest = 0;          ///< In any channel.

  void add(const PixelDifference& more) {
    pixels += more.pixels;
    largest = std::max(largest, more.largest);
  }
};

PixelDifference measure_difference(ConstImageView a, ConstImageView b, Tolerance tolerance);

inline constexpr Pixel kDifferentPixel = pack(rgb(0xff0040));
inline constexpr Pixel kToleratedPixel = pack(rgb(0xffd000));

/// Paints those two colours over a dim grey copy of `b`.
void paint_difference(ConstImageView a, ConstImageView b, Tolerance tolerance, ImageView to);

}  // namespace mode13
