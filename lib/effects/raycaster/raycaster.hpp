#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// A first-person view of a grid of walls.
std::unique_ptr<EffectParams> make_raycaster_params();

}  // namespace mode13
