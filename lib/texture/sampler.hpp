#pragma once

#include <span>

#include "texture/texels.hpp"

// The one sampler. Effects compute a run of coordinates and get a run of pixels back, so each
// filter is written and compiled once. No pixel depends on its neighbours in the run.
namespace mode13 {

/// A length of run whose coordinates and pixels stay in the L1 cache together.
inline constexpr int kRunLength = 256;

/// Writes the colour at (u[i], v[i]) to `pixels[i]`. Any float is safe, even NaN.
/// `footprint[i]` is the square of how many texels the step to the next pixel spans, the longer of
/// across and down. It may be null unless the texels are `mipmapped`.
void sample(const Texels& texels, const float* u, const float* v, const float* footprint,
            std::span<Pixel> pixels);

/// Pixel i lies at (u + i du, v + i dv).
struct TextureLine {
  double u, v, du, dv;
};

void sample_line(const Texels& texels, const TextureLine& line, float footprint,
                 std::span<Pixel> pixels);

/// Drops whole periods from a coordinate, which leaves a float more bits for the rest.
double without_periods(double coordinate, Wrap wrap);

}  // namespace mode13
