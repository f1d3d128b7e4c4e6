#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "mode13/fraction.hpp"
#include "mode13/gif_options.hpp"
#include "scene/palette_params.hpp"

namespace mode13 {

class Ditherer;

/// The scene's `palette` and `dither`: reduces each drawn frame to those colours.
class ScenePalette {
 public:
  using DrawAt = std::function<void(Fraction t, ImageView frame)>;

  void describe(Fields& top_level);

  /// Called once the effect is built. An automatic palette looks at frames of `size` through
  /// `draw`.
  void build(Size size, bool effect_moves, const DrawAt& draw);

  bool moves() const;

  /// Empty if the scene has no palette.
  const std::vector<Color>& colors() const { return colors_; }

  void apply(Fraction t, ImageView frame) const;

 private:
  std::optional<PaletteParams> params_;
  Dither dither_ = Dither::kNone;
  std::vector<Color> colors_;
  std::vector<PaletteCycle> cycles_;
  std::shared_ptr<const Ditherer> ditherer_;
};

}  // namespace mode13
