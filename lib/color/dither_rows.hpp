#pragma once

#include <span>

#include "color/nearest.hpp"

// The vectorised parts of `Ditherer`.
namespace mode13 {

void mask_pixels(std::span<const Pixel> pixels, Pixel mask, Pixel* masked);

/// Gives each pixel the entry of `shown` at its index, or makes it transparent.
/// `indices` has room for a vector past its end, and only valid values there.
void paint_indices(const std::uint8_t* indices, const Pixel* shown, std::span<Pixel> pixels);

struct Diffusion {
  const NearestColor& nearest;  ///< Of the palette with `key_mask` applied.
  Pixel key_mask;
  const Pixel* palette;
  const Pixel* shown;
};

inline constexpr int kMaxDiffusedRows = 144;

/// Floyd-Steinberg error diffusion down `rows`, each `width` pixels long.
void diffuse_rows(const Diffusion& diffusion, std::span<Pixel* const> rows, int width);

}  // namespace mode13
