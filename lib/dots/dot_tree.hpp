#pragma once

#include <cstdint>
#include <vector>

#include "dots/dot.hpp"

namespace mode13 {

/// Dots in distinct cells, from which those near a point are taken one by one. It is a quadtree
/// kept as a pyramid of grids: each entry says whether its block of cells still holds a dot.
class DotTree {
 public:
  /// Every dot given to the members must lie within `cells`.
  DotTree(const Dots& dots, Size cells);

  bool holds(const Dot& place) const { return levels_[0].at(place.x, place.y) != 0; }

  /// Removes and returns the dot nearest to `place`, give or take 3%. There must be one.
  Dot take_nearest(const Dot& place);

 private:
  struct Search;
  void descend(Search& search, int level, int x, int y) const;

  Image colors_;

  /// Level 0 has an entry a cell. Above it, an entry has a bit for each quarter that holds a dot.
  std::vector<Grid<std::uint8_t>> levels_;
};

}  // namespace mode13
