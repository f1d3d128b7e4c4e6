#pragma once

#include "effects/mesh/raster/screen.hpp"

namespace mode13::raster {

/// Takes positions through `to_camera` and the lens. Whatever their size, each comes out unplaced
/// or within the guard band.
void project(const Lens& lens, const glm::dmat4& to_camera, std::span<const glm::vec3> positions,
             ScreenVertex* vertices);

}  // namespace mode13::raster
