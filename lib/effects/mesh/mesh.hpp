#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// Lit and textured triangles in three dimensions.
std::unique_ptr<EffectParams> make_mesh_params();

}  // namespace mode13
