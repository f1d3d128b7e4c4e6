#pragma once

#include "effects/raycaster/view/sight.hpp"
#include "effects/raycaster/world.hpp"

namespace mode13::raycaster {

/// Sends a ray through each column of `sight`. `openings` has a value for each of the doors.
Columns cast_rays(const World& world, std::span<const double> openings, const Sight& sight);

}  // namespace mode13::raycaster
