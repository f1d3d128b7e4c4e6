#include "effects/raycaster/view/sprites.hpp"

#include <cmath>

namespace mode13::raycaster {
namespace {

/// The first of `count` samples whose middle is at or past `edge`.
int first_sample_from(double edge, int count) {
  return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * count));
}

std::optional<Billboard> project(const Sprite& sprite, Fraction t, const Sight& sight, bool roof) {
  constexpr double kNearestSprite = 0.01;
  constexpr double kSmallestSprite = 1e-9;
  const Vec2 position = sprite.position.at(t);
  const double dx = position[0] - sight.eye[0];
  const double dy = position[1] - sight.eye[1];
  const double distance = dx * sight.ahead[0] + dy * sight.ahead[1];
  const double height = sprite.height.at(t);
  const Size size = sprite.texture.size();
  const double width = sprite.width ? sprite.width->at(t) : height * size.width / size.height;
  if (distance < kNearestSprite || std::min(width, height) < kSmallestSprite) return {};

  const double right = dy * sight.ahead[0] - dx * sight.ahead[1];
  const auto column = [&](double offset) {
    return sight.frame.width / 2.0 + (right + offset) * sight.focal_across / distance;
  };
  const auto row = [&](double level) {
    return sight.frame.height / 2.0 + (0.5 - level) * sight.focal / distance;
  };
  const double foot = sprite.elevation.at(t);
  const double head = foot + height;
  Rect area{first_sample_from(column(-width / 2), sight.frame.width),
            first_sample_from(row(roof ? std::min(head, 1.0) : head), sight.frame.height)};
  area.width = first_sample_from(column(width / 2), sight.frame.width) - area.x;
  area.height = first_sample_from(row(std::max(foot, 0.0)), sight.frame.height) - area.y;
  if (area.empty()) return {};
  return Billboard{nullptr,
                   area,
                   static_cast<float>(distance),
                   static_cast<float>(column(-width / 2)),
                   static_cast<float>(row(head)),
                   static_cast<float>(distance / (width * sight.focal_across)),
                   static_cast<float>(distance / (height * sight.focal))};
}

}  // namespace

void Sprite::describe(Fields& fields) {
  fields.add("texture", texture, "The picture. Its transparent parts show what is behind.",
             {.required = true});
  fields.add("position", position, "Where it stands: [x, y] in cells.", {.required = true});
  fields.add("height", height, "A wall is 1 high.", {.min = 0});
  fields.add("width", width, "In cells.", {.min = 0, .when_left_out = "keeps the picture's shape"});
  fields.add("elevation", elevation, "How far its lower edge is above the floor.");
}

Billboards project_sprites(std::span<const Sprite> sprites, const Moment& moment,
                           const Sight& sight, bool roof) {
  Billboards billboards;
  for (const Sprite& sprite : sprites) {
    std::optional<Billboard> billboard = project(sprite, moment.t, sight, roof);
    if (!billboard) continue;
    billboard->texels =
        billboards.textures.emplace_back(sprite.texture.at(moment, Wrap::kClamp)).get();
    billboards.list.push_back(*billboard);
  }
  std::ranges::stable_sort(billboards.list, std::greater(), &Billboard::distance);
  return billboards;
}

}  // namespace mode13::raycaster
