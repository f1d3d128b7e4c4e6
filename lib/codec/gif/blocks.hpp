#pragma once

#include <span>

#include "codec/gif/lzw.hpp"
#include "mode13/image.hpp"

// The blocks of a GIF89a file. Each function appends to `out`.
namespace mode13::gif {

inline constexpr int kMaxColors = 256;
inline constexpr int kMaxDelay = 65535;  ///< In hundredths of a second.
inline constexpr int kMaxPlays = 65536;

/// How wide the symbols of a table of `colors` are to LZW.
int symbol_bits(std::size_t colors);

/// `background` is the entry of `colors` that stands for nothing drawn.
void put_header(Size size, std::span<const Pixel> colors, int background, int plays, Bytes& out);

struct ImageHeader {
  Rect rect;
  int delay = 0;
  bool clear_after = false;  ///< Whether `rect` becomes transparent before the next image.
  int transparent = kNoSymbol;
  std::span<const Pixel> colors;
  bool colors_are_global = false;
};

void put_image(const ImageHeader& header, std::span<const BitString> strips, Bytes& out);
void put_trailer(Bytes& out);

}  // namespace mode13::gif
