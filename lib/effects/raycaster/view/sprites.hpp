#pragma once

#include "effects/raycaster/view/surfaces.hpp"
#include "params/animated.hpp"
#include "texture/texture.hpp"

namespace mode13::raycaster {

inline constexpr std::size_t kMaxSprites = 100'000;

/// A picture that stands in the map and always faces the screen.
struct Sprite {
  static constexpr std::string_view kName = "raycaster_sprite";
  Texture texture{kWhite};
  Animated<Vec2> position;
  Animated<double> height = 1;
  std::optional<Animated<double>> width;
  Animated<double> elevation = 0;

  void describe(Fields& fields);
};

/// The sprites that a frame shows, farthest first, with the textures that they point into.
struct Billboards {
  std::vector<Billboard> list;
  std::vector<SharedTexels> textures;
};

/// Under a `roof`, what is higher than the walls is hidden.
Billboards project_sprites(std::span<const Sprite> sprites, const Moment& moment,
                           const Sight& sight, bool roof);

}  // namespace mode13::raycaster
