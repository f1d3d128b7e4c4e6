#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// A flight down a textured tube.
std::unique_ptr<EffectParams> make_tunnel_params();

}  // namespace mode13
