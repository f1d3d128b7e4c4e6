#pragma once

#include <cmath>

#include "effects/raycaster/map/grid_map.hpp"
#include "params/animated.hpp"
#include "texture/texture.hpp"

namespace mode13::raycaster {

inline constexpr std::size_t kMaxDoors = 30'000;

/// Where the camera stands, and its heading in degrees.
struct Viewpoint {
  Vec2 position{};
  double heading = 0;
};

inline Cell cell_at(Vec2 point) {
  return {static_cast<int>(std::floor(point[0])), static_cast<int>(std::floor(point[1]))};
}

inline Vec2 middle_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

inline double distance_between(Vec2 a, Vec2 b) {
  return std::sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]));
}

inline Vec2 between(Vec2 a, Vec2 b, double share) {
  return {a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share};
}

enum class Axis { kX, kY };
constexpr auto names_of(Axis /*axis*/) { return names("x", "y"); }

enum class DoorTrigger { kNear };
constexpr auto names_of(DoorTrigger /*trigger*/) { return names("near"); }

/// A thin panel through the middle of a cell.
struct Door {
  static constexpr std::string_view kName = "raycaster_door";
  Cell cell;
  Place place;  ///< Of `cell`.
  std::optional<Texture> texture;
  std::variant<Animated<double>, DoorTrigger> open = Animated<double>(0);
  std::optional<Axis> axis;

  void describe(Fields& fields);

  /// From 0, shut, to 1.
  double opening(Fraction t, Vec2 eye) const;
  double widest_opening() const;
};

using WallTextures = Named<Located<Texture>>;

/// The keys of `walls`. Throws if one could name no kind.
ListedKinds listed_kinds(const WallTextures& walls);

/// The map with its doors and textures. A door's cell has a kind of its own, after the walls'.
class World {
 public:
  World(GridMap map, const WallTextures& walls, std::vector<Door> doors);

  const GridMap& map() const { return map_; }
  Size size() const { return map_.cells.size(); }

  /// Each has an `axis`.
  const std::vector<Door>& doors() const { return doors_; }

  /// The index among `doors`; negative for any other kind.
  int door_of(Kind kind) const { return kind - static_cast<int>(map_.names.size()); }

  bool is_wall(Cell cell) const { return map_.at(cell) != 0 && door_of(map_.at(cell)) < 0; }

  /// A cell that holds or touches `point` and is no wall, if there is one.
  std::optional<Cell> standing_cell(Vec2 point) const;

  /// Kinds that look the same share a texture.
  const std::vector<Texture>& textures() const { return textures_; }
  int texture_of(Kind kind) const { return texture_indices_[kind]; }

 private:
  void choose_textures(const WallTextures& walls);
  void hang(Door& door, Kind kind);

  GridMap map_;
  std::vector<Door> doors_;
  std::vector<Texture> textures_;
  std::vector<int> texture_indices_;
};

}  // namespace mode13::raycaster
