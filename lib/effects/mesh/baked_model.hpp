#pragma once

#include <optional>

#include "core/effect.hpp"
#include "geometry/model.hpp"

namespace mode13 {

/// A mesh effect's geometry, colours and textures at t = 0, in world space, under one node.
/// Empty for another effect.
std::optional<Model> baked_model(const Effect& effect);

}  // namespace mode13
