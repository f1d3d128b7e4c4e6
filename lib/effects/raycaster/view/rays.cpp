#include "effects/raycaster/view/rays.hpp"

#include <limits>

#include "core/parallel.hpp"

namespace mode13::raycaster {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

struct Hit {
  Kind kind = 0;
  double distance = 0;
  int axis = 0;      ///< The one that the face is square to.
  double along = 0;  ///< Where on the face, from 0 to 1 in the direction of the other axis.
};

/// A ray's progress along one axis of the grid.
struct AxisWalk {
  int cell;
  int step;
  double pitch;  ///< The distance from one grid line to the next.
  double next;   ///< The distance to the next line.

  AxisWalk(int start, double eye, double ray)
      : cell(start),
        step(ray > 0 ? 1 : -1),
        pitch(1 / std::abs(ray)),
        next(pitch < kNever ? (start + (ray > 0 ? 1 : 0) - eye) * step * pitch : kNever) {}

  double advance() {
    cell += step;
    return std::exchange(next, next + pitch);
  }
};

class RayCaster {
 public:
  RayCaster(const World& world, std::span<const double> openings, Vec2 eye)
      : world_(world),
        openings_(openings),
        eye_(eye),
        start_(world.standing_cell(eye).value_or(cell_at(eye))) {}

  std::optional<Hit> cast(Vec2 ray) const {
    const GridMap& map = world_.map();
    Cell cell = start_;
    Hit hit;
    if (!map.contains(cell) && !enter_map(ray, cell, hit)) return {};
    AxisWalk x(cell.x, eye_[0], ray[0]);
    AxisWalk y(cell.y, eye_[1], ray[1]);
    do {
      hit.kind = map.cells.at(x.cell, y.cell);
      if (hit.kind != 0 && strikes(ray, {x.cell, y.cell}, hit)) return hit;
      // One axis at a time even through a corner, so no ray slips between two walls that meet
      // there.
      hit.axis = x.next < y.next ? 0 : 1;
      hit.distance = hit.axis == 0 ? x.advance() : y.advance();
    } while (map.contains({x.cell, y.cell}));
    return {};
  }

 private:
  /// For an eye outside the map: finds the first cell on the ray, if there is one.
  bool enter_map(Vec2 ray, Cell& cell, Hit& hit) const {
    const std::array size{world_.size().width, world_.size().height};
    const std::array start{start_.x, start_.y};
    double leave = kNever;
    hit.distance = -kNever;
    for (const int axis : {0, 1}) {
      if (ray[axis] == 0) {
        if (start[axis] < 0 || start[axis] >= size[axis]) return false;
        continue;
      }
      const double low = -eye_[axis] / ray[axis];
      const double high = (size[axis] - eye_[axis]) / ray[axis];
      leave = std::min(leave, std::max(low, high));
      if (std::min(low, high) <= hit.distance) continue;
      hit.distance = std::min(low, high);
      hit.axis = axis;
    }
    if (leave <= std::max(hit.distance, 0.0)) return false;
    const auto index = [&](int axis) {
      const double coordinate = eye_[axis] + hit.distance * ray[axis];
      return static_cast<int>(std::clamp(coordinate, 0.0, size[axis] - 1.0));
    };
    cell = {index(0), index(1)};
    return true;
  }

  /// Completes `hit` for a ray that has entered `cell`, unless it passes a door there.
  bool strikes(Vec2 ray, Cell cell, Hit& hit) const {
    const Vec2 corner{1.0 * cell.x, 1.0 * cell.y};
    const int door = world_.door_of(hit.kind);
    if (door >= 0) {
      hit.axis = world_.doors()[door].axis == Axis::kX ? 1 : 0;
      if (ray[hit.axis] == 0) return false;
      hit.distance = (corner[hit.axis] + 0.5 - eye_[hit.axis]) / ray[hit.axis];
    }
    const int other = 1 - hit.axis;
    hit.along = eye_[other] + hit.distance * ray[other] - corner[other];
    if (door < 0) return true;
    // The door takes its texture with it as it slides.
    const bool within = hit.along >= 0 && hit.along + openings_[door] <= 1 && openings_[door] < 1;
    hit.along += openings_[door];
    return within && hit.distance > 0;
  }

  const World& world_;
  std::span<const double> openings_;
  Vec2 eye_;
  Cell start_;
};

void record(const Sight& sight, Vec2 ray, const Hit& hit, int x, Columns& columns) {
  constexpr double kNearest = 1e-9;
  constexpr double kLastU = 1 - 0x1p-20;  // Any closer to 1 might wrap round to the first texel.
  constexpr double kTie = 1e-9;           // A row whose middle is on the wall's edge is outside it.
  const double distance = std::max(hit.distance, kNearest);
  const bool rightward = hit.axis == 0 ? ray[0] > 0 : ray[1] < 0;
  const double height = sight.frame.height;
  const double edge = std::min(height, (height + sight.focal / distance) / 2);
  columns.distance[x] = static_cast<float>(distance);
  columns.u[x] = static_cast<float>(std::clamp(rightward ? hit.along : 1 - hit.along, 0.0, kLastU));
  columns.u_step[x] =
      static_cast<float>(std::min(1.0, distance / (sight.focal_across * std::abs(ray[hit.axis]))));
  columns.bottom[x] = static_cast<int>(edge + 0.5 - kTie);
  columns.shaded[x] = hit.axis == 0 ? 1 : 0;
}

}  // namespace

Columns cast_rays(const World& world, std::span<const double> openings, const Sight& sight) {
  constexpr int kRaysPerTask = 256;
  const int width = sight.frame.width;
  Columns columns;
  for (auto* values : {&columns.ray_x, &columns.ray_y, &columns.u, &columns.u_step}) {
    values->resize(width);
  }
  columns.distance.assign(width, kNothingHit);
  columns.bottom.assign(width, sight.frame.height / 2);
  columns.shaded.resize(width);
  columns.texture.assign(width, -1);

  const RayCaster caster(world, openings, sight.eye);
  parallel_ranges(width, kRaysPerTask, [&](int begin, int end) {
    for (int x = begin; x < end; ++x) {
      const double slope = sight.slope(x);
      const Vec2 ray{sight.ahead[0] - sight.ahead[1] * slope,
                     sight.ahead[1] + sight.ahead[0] * slope};
      columns.ray_x[x] = static_cast<float>(ray[0]);
      columns.ray_y[x] = static_cast<float>(ray[1]);
      if (const std::optional<Hit> hit = caster.cast(ray)) {
        record(sight, ray, *hit, x, columns);
        columns.texture[x] = world.texture_of(hit->kind);
      }
    }
  });
  return columns;
}

}  // namespace mode13::raycaster
