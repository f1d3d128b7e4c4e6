#pragma once

#include <vector>

#include "color/nearest.hpp"
#include "color/survey.hpp"

namespace mode13 {

/// When more colours are not worth having: there are `colors`, and their mean squared distance is
/// under `error`.
struct Enough {
  int colors = 1;
  double error = 0;
};

/// From 1 to `count` opaque colours that stand for `sample`, darkest first. A colour that covers a
/// flat area is kept exactly, and one that is rare but unlike any other gets an entry of its own.
std::vector<Pixel> fit_palette(const ColorSample& sample, int count, Enough enough = {});

/// Squared distances from a sample to a palette.
struct PaletteError {
  double mean = 0;  ///< Of the typical colours.
  int worst = 0;    ///< Of the range.
};

PaletteError palette_error(const NearestColor& palette, const ColorSample& sample);

/// The squared distance past which a colour counts as lost, where the mean is `mean_error`.
double lost_distance(double mean_error);

}  // namespace mode13
