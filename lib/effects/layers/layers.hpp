#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// Effects drawn over each other.
std::unique_ptr<EffectParams> make_layers_params();

}  // namespace mode13
