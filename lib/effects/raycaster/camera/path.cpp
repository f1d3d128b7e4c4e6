#include "effects/raycaster/camera/path.hpp"

#include <fmt/format.h>

#include "core/math.hpp"
#include "effects/raycaster/camera/router.hpp"

namespace mode13::raycaster {
namespace {

constexpr double kSamePoint = 1e-6;

double heading_toward(Vec2 from, Vec2 to) {
  return kDegreesPerTurn * atan2_turns(to[0] - from[0], from[1] - to[1]);
}

/// The corners of the whole route, no two in a row the same.
std::vector<Vec2> join_waypoints(const World& world, Router& router, Vec2 start,
                                 const Waypoints& waypoints, double radius) {
  std::vector<Vec2> corners{start};
  for (const auto& [point, place] : waypoints) {
    if (!world.standing_cell(point)) {
      throw Error(place, fmt::format("this waypoint is inside the wall at cell ({}, {})",
                                     cell_at(point).x, cell_at(point).y));
    }
    const Vec2 from = corners.back();
    const std::vector<Vec2> leg =
        from == point ? std::vector{point} : router.route(from, point, radius);
    if (leg.empty()) {
      throw Error(place, fmt::format("the waypoint ({}, {}) cannot be reached from ({}, {}): walls "
                                     "or shut doors are in the way",
                                     point[0], point[1], from[0], from[1]));
    }
    for (const Vec2 corner : leg) {
      if (distance_between(corners.back(), corner) > kSamePoint) corners.push_back(corner);
    }
  }
  return corners;
}

/// Builds a walk that goes and turns as fast as its gait allows.
class Stroll {
 public:
  Stroll(const Viewpoint& start, const Gait& gait) : gait_(gait), walk_(start) {}

  void go(Vec2 to, double heading) {
    const Viewpoint from = walk_.end();
    const double turn = std::remainder(heading - from.heading, kDegreesPerTurn);
    walk_.add(std::max(distance_between(from.position, to) / gait_.speed,
                       std::abs(turn) / gait_.turn_speed),
              {to, from.heading + turn});
  }

  /// Goes up to `corner` and round it, on a parabola that meets both legs without a kink.
  void round(Router& router, Vec2 before, Vec2 corner, Vec2 after) {
    constexpr double kWidestCut = 0.75;
    constexpr int kPieces = 8;
    const double back = distance_between(before, corner);
    const double ahead = distance_between(corner, after);
    double cut = std::min({kWidestCut, back / 2, ahead / 2});
    const auto entry = [&] { return between(corner, before, cut / back); };
    const auto exit = [&] { return between(corner, after, cut / ahead); };
    // The parabola stays on the corner's side of the line between its ends.
    while (cut > 0 && !router.clear(entry(), exit(), gait_.radius))
      cut = cut > 0.05 ? cut * 0.7 : 0;

    const double heading = heading_toward(before, corner);
    const double turn = std::remainder(heading_toward(corner, after) - heading, kDegreesPerTurn);
    for (int piece = 0; piece <= kPieces; ++piece) {
      const double s = 1.0 * piece / kPieces;
      go(between(between(entry(), corner, s), between(corner, exit(), s), s), heading + turn * s);
    }
  }

  Walk take() { return std::move(walk_); }

 private:
  Gait gait_;
  Walk walk_;
};

}  // namespace

Walk follow_path(const World& world, Vec2 start, std::optional<double> heading,
                 const PathParams& path, const Gait& gait) {
  Router router(world, path.place);
  const auto* given = std::get_if<Waypoints>(&path.value);
  if (given != nullptr && given->size() > kMaxWaypoints) {
    throw Error(path.place, fmt::format("too many waypoints; the limit is {}", kMaxWaypoints));
  }
  const std::vector<Vec2> corners = join_waypoints(
      world, router, start,
      given != nullptr ? *given : Waypoints{{router.farthest_from(start), path.place}},
      gait.radius);
  if (corners.size() == 1) return Walk({start, heading.value_or(0)});

  const double first_leg = heading_toward(corners[0], corners[1]);
  Stroll stroll({start, heading.value_or(first_leg)}, gait);
  stroll.go(start, first_leg);
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    stroll.round(router, corners[i - 1], corners[i], corners[i + 1]);
  }
  stroll.go(corners.back(), heading_toward(corners.end()[-2], corners.back()));
  if (distance_between(start, corners.back()) <= kSamePoint) {
    stroll.go(start, heading.value_or(first_leg));
  }
  Walk walk = stroll.take();
  check_walk_length(walk.seconds(), path.place);
  return walk;
}

}  // namespace mode13::raycaster
