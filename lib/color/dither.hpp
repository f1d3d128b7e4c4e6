#pragma once

#include <optional>
#include <span>
#include <vector>

#include "color/mixture.hpp"
#include "color/nearest.hpp"
#include "mode13/gif_options.hpp"
#include "mode13/image.hpp"

namespace mode13 {

/// Reduces pictures to a palette of at most 256 entries, at least one of them opaque. A pixel
/// under half opaque becomes transparent. Any number of threads may share one.
class Ditherer {
 public:
  Ditherer(std::vector<Pixel> palette, Dither dither);

  void apply(ImageView image) const { apply(image, palette_); }

  /// Paints each pixel with the entry of `shown` that has the index chosen, for colour cycling.
  void apply(ImageView image, std::span<const Pixel> shown) const;

 private:
  void apply_by_pixel(ImageView image, const Pixel* shown) const;
  void apply_diffusion(ImageView image, const Pixel* shown) const;

  std::vector<Pixel> palette_;
  Dither dither_;
  Pixel key_mask_;  ///< The bits of a colour that look-ups depend on.
  std::optional<NearestColor> nearest_;
  std::optional<Mixer> mixer_;
};

}  // namespace mode13
