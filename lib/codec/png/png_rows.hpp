#pragma once

#include <span>

#include "codec/png/png_layout.hpp"

// Vectorised steps from a row of pixels to a row of a PNG. Every row of bytes, read or written,
// needs `kRowMargin` after it; those that are filtered also need zeros before them.
namespace mode13 {

void pack_rgb(std::span<const Pixel> pixels, std::uint8_t* to);

/// A byte a pixel.
void pack_indices(std::span<const Pixel> pixels, const PerfectHash& hash, std::uint8_t* to);

/// Squeezes `count` indices of a byte each to `depth` bits each, in place.
void narrow_indices(std::uint8_t* indices, int count, int depth);

struct RowPair {
  const std::uint8_t* row;
  const std::uint8_t* above;
  int count;
  int pixel_bytes;
};

void filter_row(PngFilter filter, const RowPair& rows, std::uint8_t* to);

}  // namespace mode13
