#pragma once

#include <functional>
#include <vector>

#include "core/effect.hpp"
#include "params/fields.hpp"

namespace mode13 {

/// The scene's `palette` and `dither`: reduces each drawn frame to those colours.
class ScenePalette {
 public:
  using DrawAt = std::function<void(Fraction t, ImageView frame)>;

  void describe(Fields& /*top_level*/) {}

  /// Called once the effect is built. An automatic palette looks at frames of `size` through
  /// `draw`.
  void build(Size /*size*/, bool /*effect_moves*/, const DrawAt& /*draw*/) {}

  bool moves() const { return false; }

  /// Empty if the scene has no palette.
  std::vector<Color> colors() const { return {}; }

  void apply(Fraction /*t*/, ImageView /*frame*/) const {}
};

}  // namespace mode13
