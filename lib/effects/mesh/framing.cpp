#include "effects/mesh/framing.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "effects/mesh/swept_points.hpp"

namespace mode13 {
namespace {

/// How much of the frame the objects may fill. The rest is air, and room for what the swept
/// points miss.
constexpr double kFill = 0.92;

/// The solid that points sweep as they turn about the y axis: a stack of discs.
class TurnedSolid {
 public:
  TurnedSolid(std::span<const glm::dvec3> points, glm::dvec3 center) {
    constexpr int kDiscs = 256;
    double reach = 0;
    for (const glm::dvec3& point : points) reach = std::max(reach, std::abs(point.y - center.y));
    const double thickness = std::max(2 * reach / (kDiscs - 1), 1e-300);
    std::array<double, kDiscs> squares{};
    squares.fill(-1);
    for (const glm::dvec3& point : points) {
      const glm::dvec3 at = point - center;
      double& square = squares[static_cast<int>((at.y + reach) / thickness)];
      square = std::max(square, at.x * at.x + at.z * at.z);
    }
    for (int i = 0; i < kDiscs; ++i) {
      if (squares[i] < 0) continue;
      for (const int face : {i, i + 1}) {
        rims_.emplace_back(std::sqrt(squares[i]), face * thickness - reach);
        radius_ = std::max(radius_, glm::length(rims_.back()));
      }
    }
  }

  double radius() const { return radius_; }

  /// The greatest dot product of a point with `way`.
  double reach_along(glm::dvec3 way) const {
    const glm::dvec2 turned(std::sqrt(way.x * way.x + way.z * way.z), way.y);
    double reach = 0;
    for (const glm::dvec2& rim : rims_) reach = std::max(reach, glm::dot(rim, turned));
    return reach;
  }

 private:
  std::vector<glm::dvec2> rims_;  ///< Radius and height.
  double radius_ = 0;
};

HullPoints points_to_frame(const MeshWorld& world, const Animated<Vec3>& origin,
                           SharedFraming* shared) {
  HullPoints points = swept_points(world, origin);
  if (shared == nullptr) return points;
  for (const glm::dvec3& point : thinned(points))
    shared->points.push_back({point.x, point.y, point.z});
  points.resize(shared->points.size());
  std::ranges::transform(shared->points, points.begin(), to_glm);
  return points;
}

glm::dvec3 middle_of(std::span<const glm::dvec3> points) {
  glm::dvec3 low = points.empty() ? glm::dvec3(0) : points[0];
  glm::dvec3 high = low;
  for (const glm::dvec3& point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  return (low + high) / 2.0;
}

}  // namespace

void frame_world(MeshCamera& camera, const MeshWorld& world, const Stage& stage, double border) {
  const bool needs_height = camera.orthographic() && !camera.view_height;
  if (camera.position || (camera.target && camera.orbit.distance && !needs_height)) return;
  const HullPoints points =
      points_to_frame(world, camera.target.value_or(Animated<Vec3>()), stage.framing);
  const glm::dvec3 center = camera.target ? glm::dvec3(0) : middle_of(points);
  const TurnedSolid solid(points, center);

  // Half the part of the frame that may be filled, in frame heights.
  const auto half_of = [&](int side) {
    return std::max(side * kFill / 2 - border * stage.samples, side / 8.0) / stage.size.height;
  };
  const glm::dvec2 half(half_of(stage.size.width) * stage.pixel_aspect, half_of(stage.size.height));

  const std::array curves{&std::as_const(camera).orbit.elevation.curves[0],
                          &std::as_const(camera).fov.curves[0]};
  const bool changes = curves[0]->moves() || curves[1]->moves();
  double distance = 0;
  double height = 0;
  for (const Fraction t : telling_moments(curves, changes ? 128 : 0)) {
    const double elevation = camera.orbit.elevation.at(t);
    const glm::dvec3 back(0, sin_degrees(elevation), cos_degrees(elevation));
    const glm::dvec3 up(0, back.z, -back.y);
    // A camera that rolls may bring any side of the objects to any side of the frame.
    const auto reach_along = [&](glm::dvec3 way) {
      return camera.upright() ? solid.reach_along(way) : solid.radius() * glm::length(way);
    };
    // A point is in the frame if it is no farther out than its distance allows.
    for (const glm::dvec3 out : {glm::dvec3(1 / half.x, 0, 0), up / half.y, -up / half.y}) {
      distance = std::max(distance, reach_along(out * focal_length(camera.fov.at(t)) + back));
      height = std::max(height, reach_along(out));
    }
    // What points at the eye must not touch it.
    distance = std::max(distance, reach_along(back) / kFill);
  }
  const auto or_one = [](double length) { return length > 1e-100 ? length : 1; };
  if (!camera.target) camera.target = Vec3{center.x, center.y, center.z};
  if (!camera.orbit.distance) camera.orbit.distance = or_one(distance);
  if (needs_height) camera.view_height = or_one(height);
}

}  // namespace mode13
