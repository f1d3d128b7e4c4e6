#include "effects/raycaster/world.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace mode13::raycaster {
namespace {

constexpr std::string_view kOtherKinds = "default";

}  // namespace

ListedKinds listed_kinds(const WallTextures& walls) {
  ListedKinds listed;
  for (const auto& [name, texture] : walls) {
    const bool number = !name.empty() && name[0] != '0' &&
                        name.find_first_not_of("0123456789") == std::string::npos;
    const bool character = split_characters(name).size() == 1 && name != "." && name != " ";
    if (!number && !character && name != kOtherKinds) {
      throw Error(
          texture.place,
          R"(a kind of wall is a whole number, one character other than ".", or "default")");
    }
    listed.insert(name);
  }
  return listed;
}

void Door::describe(Fields& fields) {
  std::array<int, 2> xy{};
  fields.add("cell", xy, "The door's [x, y]. It takes the place of any wall there.",
             {.required = true});
  cell = {xy[0], xy[1]};
  place = fields.place("cell");
  fields.add("texture", texture, "What the door looks like from both sides.",
             {.when_left_out = "that of the wall in its cell, else brown"});
  fields.add("open", open,
             "How far it has slid aside, from 0 to 1. With `near` it opens as the camera comes.",
             {.min = 0, .max = 1, .when_left_out = "0"});
  fields.add("axis", axis, "The direction in which it stands and slides.",
             {.when_left_out = "from wall to wall"});
}

double Door::opening(Fraction t, Vec2 eye) const {
  constexpr double kShutBeyond = 2.25;
  constexpr double kOpenWithin = 0.75;
  if (const auto* animated = std::get_if<Animated<double>>(&open)) return animated->at(t);
  const double distance = distance_between(eye, middle_of(cell));
  const double s = std::clamp((kShutBeyond - distance) / (kShutBeyond - kOpenWithin), 0.0, 1.0);
  return s * s * (3 - 2 * s);
}

double Door::widest_opening() const {
  const auto* animated = std::get_if<Animated<double>>(&open);
  return animated != nullptr ? animated->curves[0].bounds().high : 1;
}

World::World(GridMap map, const WallTextures& walls, std::vector<Door> doors)
    : map_(std::move(map)), doors_(std::move(doors)) {
  choose_textures(walls);
  auto kind = static_cast<Kind>(map_.names.size());
  for (Door& door : doors_) hang(door, kind++);
}

std::optional<Cell> World::standing_cell(Vec2 point) const {
  // Wide enough for the rounding in an animated position that is meant to touch a wall.
  constexpr double kTouching = 1e-9;
  for (const double dy : {0.0, -kTouching, kTouching}) {
    for (const double dx : {0.0, -kTouching, kTouching}) {
      const Cell cell = cell_at({point[0] + dx, point[1] + dy});
      if (!is_wall(cell)) return cell;
    }
  }
  return {};
}

void World::choose_textures(const WallTextures& walls) {
  constexpr std::array<std::pair<std::string_view, Color>, 5> kUsualWalls{
      {{"1", rgb(0xff0000)},
       {"2", rgb(0x00ff00)},
       {"3", rgb(0x0000ff)},
       {"4", rgb(0xffffff)},
       {kOtherKinds, rgb(0xffff00)}}};
  std::map<std::string_view, Texture> by_name;
  for (const auto& [name, texture] : walls) by_name.emplace(name, texture.value);
  if (!by_name.contains(kOtherKinds)) {
    for (const auto& [name, color] : kUsualWalls) by_name.emplace(name, Texture(color));
  }
  std::map<std::string_view, int> used;
  texture_indices_ = {-1};
  for (const std::string& name : std::span(map_.names).subspan(1)) {
    const auto chosen = by_name.find(by_name.contains(name) ? name : kOtherKinds);
    const auto [entry, added] = used.emplace(chosen->first, static_cast<int>(textures_.size()));
    if (added) textures_.push_back(chosen->second);
    texture_indices_.push_back(entry->second);
  }
}

void World::hang(Door& door, Kind kind) {
  constexpr Color kBrown = rgb(0x8b5a2b);
  const Cell cell = door.cell;
  if (!map_.contains(cell)) {
    throw Error(door.place, fmt::format("cell ({}, {}) is outside the {}x{} map", cell.x, cell.y,
                                        size().width, size().height));
  }
  if (door_of(map_.at(cell)) >= 0) {
    throw Error(door.place, fmt::format("cell ({}, {}) has a door already", cell.x, cell.y));
  }
  const auto jambs = [&](Cell step) {
    return (map_.at({cell.x + step.x, cell.y + step.y}) != 0 ? 1 : 0) +
           (map_.at({cell.x - step.x, cell.y - step.y}) != 0 ? 1 : 0);
  };
  if (!door.axis) door.axis = jambs({1, 0}) >= jambs({0, 1}) ? Axis::kX : Axis::kY;
  if (is_wall(cell) && !door.texture) {
    texture_indices_.push_back(texture_of(map_.at(cell)));
  } else {
    texture_indices_.push_back(static_cast<int>(textures_.size()));
    textures_.push_back(door.texture.value_or(Texture(kBrown)));
  }
  map_.cells.at(cell.x, cell.y) = kind;
}

}  // namespace mode13::raycaster
