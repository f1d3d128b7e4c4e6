#pragma once

#include "effects/raycaster/view/minimap.hpp"
#include "effects/raycaster/view/sprites.hpp"
#include "params/fog_params.hpp"

namespace mode13::raycaster {

/// The effect's keys that change the picture but not where one can walk.
struct Scenery {
  std::optional<Texture> floor;
  std::optional<Texture> ceiling;
  Animated<double> side_shade = 0.5;
  std::optional<Texture> sky;
  Animated<double> sky_repeats = 4;
  Animated<double> sky_turn = 0;
  std::optional<FogParams> fog;
  std::vector<Sprite> sprites;
  std::optional<MinimapParams> minimap;

  void describe(Fields& fields);
};

}  // namespace mode13::raycaster
