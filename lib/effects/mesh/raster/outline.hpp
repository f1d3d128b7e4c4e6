#pragma once

#include "core/effect.hpp"
#include "effects/mesh/raster/shot.hpp"

namespace mode13::raster {

/// Draws the shot's outline on the far side of every jump in `relief`, the depths of what was
/// painted. It is as wide as `band`, which starts at its row `band.top`. It must have a column
/// more to the left, and `kMostLanes` more to the right, that can be read.
void draw_outline(const Shot& shot, View<const float> relief, Band band);

}  // namespace mode13::raster
