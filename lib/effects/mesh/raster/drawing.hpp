#pragma once

#include "core/effect.hpp"
#include "effects/mesh/raster/shot.hpp"

namespace mode13::raster {

/// The rasteriser's front door. Whatever the parts point to must outlive the drawing, apart from
/// their joints.
std::unique_ptr<Drawing> make_drawing(Shot shot);

}  // namespace mode13::raster
