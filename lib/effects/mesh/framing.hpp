#pragma once

#include "effects/mesh/camera.hpp"
#include "effects/mesh/world.hpp"

namespace mode13 {

/// Fills in the target, distance and view height that a camera with no position leaves out, so
/// that it shows all of `world` at every moment and from every azimuth. `border` is how far, in
/// pixels, lines and outlines reach past the geometry.
void frame_world(MeshCamera& camera, const MeshWorld& world, const Stage& stage, double border);

}  // namespace mode13
