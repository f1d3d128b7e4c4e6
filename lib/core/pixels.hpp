#pragma once

#include <span>

#include "mode13/animation.hpp"
#include "mode13/image.hpp"

// Vectorised work on runs and rectangles of pixels. Arguments that go together have one size.
namespace mode13 {

void fill(std::span<Pixel> pixels, Pixel value);
void fill(ImageView pixels, Pixel value);
bool is_opaque(ConstImageView pixels);

void draw_over(std::span<const Pixel> top, std::span<Pixel> bottom);

/// Moves `from` toward `to` by `amount`, from 0 to 1, with colours weighted by alpha.
void cross_fade(std::span<Pixel> from, std::span<const Pixel> to, double amount);

/// Fog at one moment: the share of `color` at distance z is clamp((z - start) density, 0, 1).
struct Fog {
  Pixel color = 0;
  float start = 0;
  float density = 0;
};

void apply_fog(const Fog& fog, const float* distances, std::span<Pixel> pixels);

/// Each pixel of `to` becomes the mean of `factor` x `factor` of `from`, weighted by alpha.
void shrink(ConstImageView from, int factor, ImageView to);

/// Each pixel of `from` becomes a block of `to`.
void enlarge(ConstImageView from, Scale scale, ImageView to);

}  // namespace mode13
