#include "effects/raycaster/map/maze.hpp"

#include <array>

#include "core/random.hpp"

namespace mode13::raycaster {

// A depth-first search, which makes long winding passages.
GridMap make_maze(Size rooms, int seed) {
  GridMap map{Grid<Kind>({2 * rooms.width + 1, 2 * rooms.height + 1}, 1), {"", "1"}};
  Random random(seed, "maze");
  std::vector<Cell> trail{{1, 1}};
  map.cells.at(1, 1) = 0;
  while (!trail.empty()) {
    const Cell here = trail.back();
    std::array<Cell, 4> closed;
    int count = 0;
    for (const Cell step : kSteps) {
      const Cell room{here.x + 2 * step.x, here.y + 2 * step.y};
      if (map.at(room) != 0) closed[count++] = room;
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    const Cell next = closed[random.below(count)];
    map.cells.at((here.x + next.x) / 2, (here.y + next.y) / 2) = 0;
    map.cells.at(next.x, next.y) = 0;
    trail.push_back(next);
  }
  return map;
}

}  // namespace mode13::raycaster
