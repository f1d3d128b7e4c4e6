#pragma once

#include "core/limits.hpp"
#include "effects/raycaster/map/grid_map.hpp"

namespace mode13::raycaster {

inline constexpr int kMaxMazeSide = (kMaxMapSide - 1) / 2;

/// A maze with one way between any two rooms. Room (x, y) is cell (2x + 1, 2y + 1), and the walls
/// are of kind 1.
GridMap make_maze(Size rooms, int seed);

}  // namespace mode13::raycaster
