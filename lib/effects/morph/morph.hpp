#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// Pictures made of dots that travel from one to the next.
std::unique_ptr<EffectParams> make_morph_params();

}  // namespace mode13
