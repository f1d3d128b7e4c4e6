#pragma once

#include "effects/raycaster/world.hpp"

namespace mode13::raycaster {

/// Cells looked at for all the legs of one path: enough to search the largest map whole.
inline constexpr std::int64_t kMaxSearchedCells = 20'000'000;

/// Cells passed on the way round walls, in all the legs of one path.
inline constexpr std::int64_t kMaxRouteCells = 200'000;

/// Finds ways round walls, and round doors that never open. It throws past either limit.
class Router {
 public:
  /// Routes keep to the map and the ring of cells around it.
  Router(const World& world, Place place) : world_(world), place_(std::move(place)) {}

  /// Whether a square, `clearance` from its middle to each side, can slide from `a` to `b`.
  bool clear(Vec2 a, Vec2 b, double clearance);

  /// The corners of a short route, without `from` and with `to`; empty if there is none.
  std::vector<Vec2> route(Vec2 from, Vec2 to, double clearance);

  /// The middle of the map's cell that takes the most steps to reach.
  Vec2 farthest_from(Vec2 from);

 private:
  bool blocked(Cell cell) const;
  void spend(std::int64_t cells);

  /// Where a point joins the grid.
  Cell entry(Vec2 point) const;

  /// Searches breadth first until `goal`, or all over the map. Fills `reached_`.
  void search(Cell start, std::optional<Cell> goal);
  void mark_obstacles();
  std::uint8_t& arrival(Cell cell);
  std::vector<Vec2> straighten(const std::vector<Vec2>& points);

  const World& world_;
  Place place_;
  /// For each cell, 0 while it is free; then 1 + the index of the step that reached it. Each row
  /// of this grid is a square tile of the map.
  Grid<std::uint8_t> arrivals_;
  std::vector<Cell> reached_;  ///< By the last search, in order.
  std::int64_t searched_ = 0;
  std::int64_t routed_ = 0;
};

}  // namespace mode13::raycaster
