#include "color/dither.hpp"

#include <algorithm>

#include "color/dither_rows.hpp"
#include "color/thresholds.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13 {
namespace {

std::vector<Pixel> masked(std::vector<Pixel> colors, Pixel mask) {
  for (Pixel& color : colors) color &= mask;
  return colors;
}

std::size_t count_different(std::vector<Pixel> colors) {
  std::ranges::sort(colors);
  return std::unique(colors.begin(), colors.end()) - colors.begin();
}

/// A dither's own noise hides the last bits of a colour, and without them far fewer colours have
/// to be searched for. They are dropped only as far as the palette's entries stay apart.
Pixel key_mask_for(const std::vector<Pixel>& palette, Dither dither) {
  for (const Pixel mask : {0xfffcfcfc, 0xfffefefe}) {
    const bool apart = count_different(masked(palette, mask)) == count_different(palette);
    if (dither != Dither::kNone && apart) return mask;
  }
  return ~Pixel{0};
}

}  // namespace

Ditherer::Ditherer(std::vector<Pixel> palette, Dither dither)
    : palette_(std::move(palette)), dither_(dither), key_mask_(key_mask_for(palette_, dither)) {
  if (dither == Dither::kBayer || dither == Dither::kBlueNoise) {
    mixer_.emplace(masked(palette_, key_mask_));
  } else {
    nearest_.emplace(masked(palette_, key_mask_));
  }
}

void Ditherer::apply(ImageView image, std::span<const Pixel> shown) const {
  if (dither_ == Dither::kDiffusion) return apply_diffusion(image, shown.data());
  apply_by_pixel(image, shown.data());
}

void Ditherer::apply_by_pixel(ImageView image, const Pixel* shown) const {
  constexpr int kPixelsPerTask = 1 << 15;
  constexpr int kPadding = 16;
  const ThresholdTile& tile =
      dither_ == Dither::kBlueNoise ? blue_noise_thresholds() : bayer_thresholds();
  parallel_ranges(image.height, ceil_div(kPixelsPerTask, image.width), [&](int begin, int end) {
    Buffer<Pixel> keys(image.width);
    std::vector<std::uint8_t> indices(image.width + kPadding);
    for (int y = begin; y < end; ++y) {
      if (mixer_) {
        mask_pixels(image.row(y), key_mask_, keys.data());
        mixer_->pick(keys, tile[y % kThresholdSide].data(), indices.data());
      } else if (nearest_) {
        nearest_->find(image.row(y), indices.data());
      }
      paint_indices(indices.data(), shown, image.row(y));
    }
  });
}

void Ditherer::apply_diffusion(ImageView image, const Pixel* shown) const {
  // Bands run side by side. Each first runs over a copy of the rows above it, so that it starts
  // with errors already in flight and no seam shows.
  constexpr int kRunUp = 16;
  constexpr int kBand = kMaxDiffusedRows - kRunUp;
  std::vector<Image> run_ups(ceil_div(image.height, kBand));
  for (int band = 1; band < std::ssize(run_ups); ++band) {
    run_ups[band] = Image(image.rows(band * kBand - kRunUp, kRunUp));
  }
  parallel_ranges(image.height, kBand, [&](int begin, int end) {
    Image& run_up = run_ups[begin / kBand];
    std::vector<Pixel*> rows;
    rows.reserve(kMaxDiffusedRows);
    for (int y = 0; y < run_up.height(); ++y) rows.push_back(run_up.row(y).data());
    for (int y = begin; y < end; ++y) rows.push_back(image.row(y).data());
    if (nearest_) diffuse_rows({*nearest_, key_mask_, palette_.data(), shown}, rows, image.width);
  });
}

}  // namespace mode13
