#include "effects/raycaster/camera/router.hpp"

#include <fmt/format.h>

#include "core/math.hpp"
#include "effects/raycaster/camera/walk.hpp"

namespace mode13::raycaster {
namespace {

// A search spreads diagonally. In tiles of one page, it stays in the caches on the largest map.
constexpr unsigned kTileSide = 64;
constexpr std::uint8_t kObstacle = 0xff;

/// Enough for the map's side and the ring around it.
int tiles_along(int cells) { return ceil_div(cells + 2, kTileSide); }

}  // namespace

bool Router::blocked(Cell cell) const {
  const Kind kind = world_.map().at(cell);
  const int door = world_.door_of(kind);
  return door < 0 ? kind != 0 : world_.doors()[door].widest_opening() < kPassableOpening;
}

void Router::spend(std::int64_t cells) {
  searched_ += cells;
  if (searched_ <= kMaxSearchedCells) return;
  throw Error(place_, fmt::format("finding the route passes the limit of {} million cells "
                                  "searched; give fewer waypoints, or ones in sight of each other",
                                  kMaxSearchedCells / 1'000'000));
}

bool Router::clear(Vec2 a, Vec2 b, double clearance) {
  // A gap of exactly the square's width lets it through; a gap of none stops even a point.
  const double reach = std::max(clearance - 1e-9, 1e-9);
  if (a[0] > b[0]) std::swap(a, b);
  const auto index = [](double coordinate, int count) {
    return static_cast<int>(std::clamp(std::floor(coordinate), -1.0, 1.0 * count));
  };
  const auto y_at = [&](double x, double if_upright) {
    if (a[0] == b[0]) return if_upright;
    return between(a, b, std::clamp((x - a[0]) / (b[0] - a[0]), 0.0, 1.0))[1];
  };
  const Size size = world_.size();
  for (int x = index(a[0] - reach, size.width); x <= index(b[0] + reach, size.width); ++x) {
    const double enter = y_at(x - reach, a[1]);
    const double leave = y_at(x + 1 + reach, b[1]);
    const int first = index(std::min(enter, leave) - reach, size.height);
    const int last = index(std::max(enter, leave) + reach, size.height);
    spend(last - first + 1);
    for (int y = first; y <= last; ++y) {
      if (blocked({x, y})) return false;
    }
  }
  return true;
}

Cell Router::entry(Vec2 point) const {
  const Cell cell = world_.standing_cell(point).value_or(Cell{});
  return {std::clamp(cell.x, -1, world_.size().width),
          std::clamp(cell.y, -1, world_.size().height)};
}

std::uint8_t& Router::arrival(Cell cell) {
  const unsigned x = cell.x + 1;
  const unsigned y = cell.y + 1;
  return arrivals_.at(y % kTileSide * kTileSide + x % kTileSide,
                      y / kTileSide * tiles_along(world_.size().width) + x / kTileSide);
}

void Router::mark_obstacles() {
  const Size size = world_.size();
  arrivals_ = Grid<std::uint8_t>(
      {kTileSide * kTileSide, tiles_along(size.width) * tiles_along(size.height)}, 0);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) arrival({x, y}) = blocked({x, y}) ? kObstacle : 0;
  }
}

void Router::search(Cell start, std::optional<Cell> goal) {
  const Size size = world_.size();
  if (arrivals_.width() == 0) mark_obstacles();
  // Only a route that begins or ends outside the map may leave it.
  const bool outside = !world_.map().contains(start) || (goal && !world_.map().contains(*goal));
  const int margin = outside ? 1 : 0;
  for (const Cell cell : reached_) arrival(cell) = 0;
  if (!reached_.empty() && blocked(reached_.front())) arrival(reached_.front()) = kObstacle;
  reached_ = {start};
  arrival(start) = 1;
  for (std::size_t i = 0; i < reached_.size() && !(goal && arrival(*goal) != 0); ++i) {
    spend(1);
    const Cell here = reached_[i];
    for (std::size_t step = 0; step < kSteps.size(); ++step) {
      const Cell next{here.x + kSteps[step].x, here.y + kSteps[step].y};
      if (std::min(next.x, next.y) < -margin || next.x >= size.width + margin ||
          next.y >= size.height + margin || arrival(next) != 0) {
        continue;
      }
      arrival(next) = static_cast<std::uint8_t>(1 + step);
      reached_.push_back(next);
    }
  }
}

Vec2 Router::farthest_from(Vec2 from) {
  search(entry(from), {});
  const auto farthest = std::find_if(reached_.rbegin(), reached_.rend(),
                                     [&](Cell cell) { return world_.map().contains(cell); });
  return farthest != reached_.rend() ? middle_of(*farthest) : from;
}

std::vector<Vec2> Router::route(Vec2 from, Vec2 to, double clearance) {
  if (clear(from, to, clearance)) return {to};
  const Cell start = entry(from);
  const Cell goal = entry(to);

  search(start, goal);
  if (arrival(goal) == 0 || arrival(goal) == kObstacle) return {};

  std::vector<Vec2> points{to, middle_of(goal)};
  for (Cell cell = goal; cell != start;) {
    const Cell step = kSteps[arrival(cell) - 1];
    cell = {cell.x - step.x, cell.y - step.y};
    points.push_back(middle_of(cell));
    if (++routed_ > kMaxRouteCells) {
      throw Error(place_, fmt::format("the route passes the limit of {} cells", kMaxRouteCells));
    }
  }
  points.push_back(from);
  std::ranges::reverse(points);

  return straighten(points);
}

// From each corner, go to a far point in sight. Doubling and halving the stride finds one in
// n log n, where trying every point would be quadratic in an open hall.
std::vector<Vec2> Router::straighten(const std::vector<Vec2>& points) {
  constexpr double kElbowRoom = 0.45;
  std::vector<Vec2> corners;
  for (std::size_t here = 0; here + 1 < points.size();) {
    std::size_t next = here + 1;
    const auto advance = [&](std::size_t stride) {
      const bool seen =
          next + stride < points.size() && clear(points[here], points[next + stride], kElbowRoom);
      if (seen) next += stride;
      return seen;
    };
    std::size_t stride = 1;
    while (advance(stride)) stride *= 2;
    for (stride /= 2; stride > 0; stride /= 2) advance(stride);
    corners.push_back(points[next]);
    here = next;
  }
  return corners;
}

}  // namespace mode13::raycaster
