#pragma once

#include "effects/raycaster/view/sight.hpp"

namespace mode13::raycaster {

/// Points along a row of the minimap: point i is (`x` + i `step`, `y`) from the eye, in cells.
struct MapRowPoints {
  float x = 0;
  float y = 0;
  float step = 0;
};

/// Draws `color` over the pixels whose points a ray of `sight` passes.
void light_rays(const Sight& sight, MapRowPoints points, Pixel color, std::span<Pixel> pixels);

}  // namespace mode13::raycaster
