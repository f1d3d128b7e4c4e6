#pragma once

#include "effects/mesh/raster/canvas.hpp"

namespace mode13::raster {

/// Draws a face's edges or corners, as its part says.
void draw_strokes(const Face& face, Canvas& canvas);

}  // namespace mode13::raster
