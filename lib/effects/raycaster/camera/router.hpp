#pragma once

#include "effects/raycaster/world.hpp"

namespace mode13::raycaster {

/// Cells looked at for all the legs of one path: enough to search the largest map twice.
inline constexpr std::int64_t kMaxSearchedCells = 40'000'000;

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

  /// Searches breadth first until `goal`, or all over the map. Returns the cells reached, in order.
  std::vector<Cell> search(Cell start, std::optional<Cell> goal);
  std::uint8_t& arrival(Cell cell) { return arrivals_.at(cell.x + 1, cell.y + 1); }
  std::vector<Vec2> straighten(const std::vector<Vec2>& points);

  const World& world_;
  Place place_;
  Grid<std::uint8_t> arrivals_;  ///< 1 + the index of the step that reached a cell, else 0.
  std::int64_t searched_ = 0;
  std::int64_t routed_ = 0;
};

}  // namespace mode13::raycaster
