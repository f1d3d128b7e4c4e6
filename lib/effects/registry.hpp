#pragma once

#include "effects/effect_params.hpp"

namespace mode13 {

/// An effect of any type, read but not yet built.
struct EffectRecipe {
  std::shared_ptr<EffectParams> params;  ///< Null if reading found a fault.
  Place place;
  bool moves = false;  ///< Whether it holds an animated value or a moving texture.

  /// Null if there is a fault, which is then in `stage.diagnostics`.
  std::unique_ptr<Effect> build(const Stage& stage) const;
};

template <>
struct Param<EffectRecipe> {
  static bool accepts(const Json& json) { return json.object() != nullptr; }
  static void read(const Node& node, EffectRecipe& recipe, const Rule& rule);
  static Json schema(Schema& schema, const Rule& rule);
};

}  // namespace mode13
