#pragma once

#include "effects/raycaster/view/scenery.hpp"

namespace mode13::raycaster {

/// Casts one frame's rays. The result paints its bands, and refers to `world`.
std::unique_ptr<Drawing> prepare_frame(const World& world, const Scenery& scenery,
                                       const Viewpoint& viewpoint, double fov, const Stage& stage,
                                       const Moment& moment);

}  // namespace mode13::raycaster
