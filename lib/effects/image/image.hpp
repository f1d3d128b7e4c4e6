#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// A picture fitted to the frame or, tiled, a rotozoomer.
std::unique_ptr<EffectParams> make_image_params();

}  // namespace mode13
