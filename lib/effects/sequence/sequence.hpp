#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// Effects shown one after another, with transitions.
std::unique_ptr<EffectParams> make_sequence_params();

}  // namespace mode13
