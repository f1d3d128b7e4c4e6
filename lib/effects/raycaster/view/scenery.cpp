#include "effects/raycaster/view/scenery.hpp"

#include <fmt/format.h>

namespace mode13::raycaster {

void Scenery::describe(Fields& fields) {
  fields.add("floor", floor, "Its texture covers each cell once.",
             {.when_left_out = "the background shows"});
  fields.add("ceiling", ceiling, "As `floor`. The sky shows through its transparent parts.",
             {.when_left_out = "the sky or the background shows"});
  fields.add("side_shade", side_shade, "Multiplies the faces that look east or west.",
             {.min = 0, .max = 1});
  fields.add("sky", sky,
             "A panorama from the top of the frame down to the horizon. It has no fog.");
  fields.add("sky_repeats", sky_repeats,
             "How often the sky goes round. A whole number has no seam.", {.positive = true});
  fields.add("sky_turn", sky_turn, "Turns the sky to the right, in degrees.");
  describe_fog(fields, fog);
  fields.add("sprites", sprites, "Pictures that stand in the map and face the screen.");
  fields.check(sprites.size() <= kMaxSprites, "sprites",
               fmt::format("too many sprites; the limit is {}", kMaxSprites));

  std::variant<MinimapParams, bool> shown = false;
  fields.add("minimap", shown, "The map from above, in a corner: `true`, or its settings.");
  if (const auto* settings = std::get_if<MinimapParams>(&shown)) {
    minimap = *settings;
  } else if (std::get<bool>(shown)) {
    minimap = MinimapParams{};
  }
}

}  // namespace mode13::raycaster
