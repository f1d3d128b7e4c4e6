#include "dots/dot_tree.hpp"

#include <algorithm>
#include <limits>

#include "core/math.hpp"

namespace mode13 {
namespace {

/// The bit that stands for the entry (x, y) in the level above.
int quarter_bit(int x, int y) { return 1 << (x % 2 + y % 2 * 2); }

}  // namespace

struct DotTree::Search {
  Dot place;
  Dot best;

  /// A block whose squared distance is this or more is not worth a look. It stays a sixteenth under
  /// the best so far, or a search from afar would visit the whole front of a crowd.
  std::int64_t bound = std::numeric_limits<std::int64_t>::max();

  std::int64_t squared_distance(int level, int x, int y) const {
    const auto gap = [level](int block, int point) -> std::int64_t {
      return std::max({(block << level) - point, point + 1 - ((block + 1) << level), 0});
    };
    return gap(x, place.x) * gap(x, place.x) + gap(y, place.y) * gap(y, place.y);
  }
};

DotTree::DotTree(const Dots& dots, Size cells) : colors_(cells) {
  levels_.emplace_back(cells, 0);
  while (cells.area() > 1) {
    cells = {ceil_div(cells.width, 2), ceil_div(cells.height, 2)};
    levels_.emplace_back(cells, 0);
  }
  for (const Dot& dot : dots) {
    colors_.at(dot.x, dot.y) = dot.color;
    levels_[0].at(dot.x, dot.y) = 1;
    for (int level = 1, x = dot.x, y = dot.y; level < std::ssize(levels_);
         ++level, x /= 2, y /= 2) {
      levels_[level].at(x / 2, y / 2) |= quarter_bit(x, y);
    }
  }
}

void DotTree::descend(Search& search, int level, int x, int y) const {
  const std::int64_t distance = search.squared_distance(level, x, y);
  if (distance >= search.bound) return;
  if (level == 0) {
    search.best = {x, y, colors_.at(x, y)};
    search.bound = distance - distance / 16;
    return;
  }
  // The quarter on the side of the place comes first, and the opposite one last.
  const int nearest = (search.place.x >> (level - 1) > 2 * x ? 1 : 0) +
                      (search.place.y >> (level - 1) > 2 * y ? 2 : 0);
  const int held = levels_[level].at(x, y);
  for (int i = 0; i < 4; ++i) {
    const int quarter = nearest ^ i;
    if ((held >> quarter & 1) != 0) {
      descend(search, level - 1, 2 * x + quarter % 2, 2 * y + quarter / 2);
    }
  }
}

Dot DotTree::take_nearest(const Dot& place) {
  Search search{place, {place.x, place.y}};
  descend(search, holds(place) ? 0 : static_cast<int>(levels_.size()) - 1,
          holds(place) ? place.x : 0, holds(place) ? place.y : 0);

  int x = search.best.x;
  int y = search.best.y;
  levels_[0].at(x, y) = 0;
  for (std::size_t level = 1; level < levels_.size(); ++level, x /= 2, y /= 2) {
    if ((levels_[level].at(x / 2, y / 2) &= ~quarter_bit(x, y)) != 0) break;
  }
  return search.best;
}

}  // namespace mode13
