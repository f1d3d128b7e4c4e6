#include "effects/mesh/swept_points.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "core/parallel.hpp"

namespace mode13 {
namespace {

/// Thins points, keeping nearly their hull: of those in each of `side` x `side` columns, which run
/// the long way through their box, only the two at the ends stay. The points must be finite.
template <class Point>
HullPoints column_ends(std::span<const Point> points, int side) {
  if (std::ssize(points) <= side * side / 4) return {points.begin(), points.end()};
  Point low = points[0];
  Point high = low;
  for (const Point& point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const glm::dvec3 size = glm::dvec3(high) - glm::dvec3(low);
  const int along = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
  const glm::dvec3 per_unit = (side - 0.5) / glm::max(size, 1e-300);
  const auto cell = [&](const Point& point, int axis) {
    return static_cast<int>((double{point[axis]} - low[axis]) * per_unit[axis]);
  };
  std::vector<std::array<const Point*, 2>> columns(side * side);
  for (const Point& point : points) {
    auto& [first, last] =
        columns[cell(point, (along + 1) % 3) * side + cell(point, (along + 2) % 3)];
    if (first == nullptr || point[along] < (*first)[along]) first = &point;
    if (last == nullptr || point[along] > (*last)[along]) last = &point;
  }
  HullPoints ends;
  for (const auto& [first, last] : columns) {
    if (first != nullptr) ends.emplace_back(*first);
    if (last != first) ends.emplace_back(*last);
  }
  return ends;
}

constexpr int kMeshColumns = 48;
constexpr int kWorldColumns = 160;

/// Adds the moments of a curve's least and greatest values, if `moments` misses them.
void add_peaks(const Curve& curve, std::span<const Fraction> moments,
               std::vector<Fraction>& peaks) {
  const Interval bounds = curve.bounds();
  const double close = (bounds.high - bounds.low) / 100;
  for (const double bound : {bounds.low, bounds.high}) {
    const auto miss = [&](Fraction t) { return std::abs(curve.at(t) - bound); };
    if (std::ranges::any_of(moments, [&](Fraction t) { return miss(t) <= close; })) continue;
    // A peak is at a key, however brief, or on a wave or a spline, which fine steps find.
    static const std::vector<Fraction> kSteps = [] {
      std::vector<Fraction> steps;
      for (int i = 0; i <= 2000; ++i) steps.emplace_back(i, 2000);
      return steps;
    }();
    Fraction peak = std::ranges::min(kSteps, {}, miss);
    for (const Curve::Key& key : curve.keys()) {
      if (std::abs(key.value - bound) < miss(peak)) peak = Fraction::nearest(key.time);
    }
    peaks.push_back(peak);
  }
}

HullPoints hull_of(const Mesh& mesh) {
  HullPoints hull = column_ends<glm::vec3>(mesh.positions, kMeshColumns);
  std::ranges::sort(hull, {}, [](const glm::dvec3& p) { return Vec3{p.x, p.y, p.z}; });
  hull.erase(std::unique(hull.begin(), hull.end()), hull.end());
  return hull;
}

using Hulls = std::map<const Mesh*, HullPoints>;

/// Writes the hull of each surface at one moment, or all its vertices if it has joints.
void place_hulls(const MeshWorld& world, const Hulls& hulls, Fraction t, glm::dvec3 origin,
                 glm::dvec3* out) {
  const std::vector<MeshPose> poses = world.poses(t);
  std::vector<glm::vec3> bent;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const Mesh& mesh = world.surfaces()[i].mesh();
    const glm::dmat3 turn(poses[i].matrix);
    const glm::dvec3 shift = glm::dvec3(poses[i].matrix[3]) - origin;
    const auto place = [&](const auto& points) {
      for (const auto& point : points) *out++ = turn * glm::dvec3(point) + shift;
    };
    mesh.joints.empty() ? place(hulls.at(&mesh)) : place(poses[i].positions(mesh, bent));
  }
}

/// Takes as many moments at a time as keep the memory small, and thins the points in between.
HullPoints sweep(const MeshWorld& world, const Hulls& hulls, std::size_t points_a_moment,
                 const Animated<Vec3>& origin, std::span<const Fraction> moments) {
  const std::size_t at_a_time = 1 + 1'000'000 / points_a_moment;
  HullPoints points;
  for (std::size_t first = 0; first < moments.size(); first += at_a_time) {
    if (first > 0) points = thinned(points);
    const std::size_t count = std::min(at_a_time, moments.size() - first);
    const std::size_t kept = points.size();
    points.resize(kept + count * points_a_moment);
    const auto grain = static_cast<int>(1 + 50'000 / points_a_moment);
    parallel_ranges(static_cast<int>(count), grain, [&](int begin, int end) {
      for (int i = begin; i < end; ++i) {
        const Fraction t = moments[first + i];
        place_hulls(world, hulls, t, to_glm(origin.at(t)), &points[kept + i * points_a_moment]);
      }
    });
    // What has overflowed cannot be drawn, so it need not be framed.
    std::erase_if(points, [](const glm::dvec3& p) {
      return !(std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e30);
    });
  }
  return points;
}

}  // namespace

HullPoints thinned(std::span<const glm::dvec3> points) {
  return column_ends(points, kWorldColumns);
}

std::vector<Fraction> telling_moments(std::span<const Curve* const> curves, int count) {
  std::vector<Fraction> moments{0, 1};
  // Steps of the golden ratio fill the clock evenly, and fall in time with no wave.
  constexpr int kWhole = 1346269;
  constexpr std::int64_t kStep = 832040;
  for (int i = 1; i <= count; ++i) moments.emplace_back(i * kStep % kWhole, kWhole);
  std::vector<Fraction> peaks;
  for (const Curve* curve : curves) add_peaks(*curve, moments, peaks);
  moments.insert(moments.end(), peaks.begin(), peaks.end());
  std::ranges::sort(moments);
  moments.erase(std::unique(moments.begin(), moments.end()), moments.end());
  return moments;
}

HullPoints swept_points(const MeshWorld& world, const Animated<Vec3>& origin) {
  const std::vector<MeshSurface>& surfaces = world.surfaces();
  Hulls hulls;
  std::size_t points_a_moment = 0;
  for (const MeshSurface& surface : surfaces) {
    const Mesh& mesh = surface.mesh();
    HullPoints& hull = hulls[&mesh];
    if (hull.empty()) hull = hull_of(mesh);
    points_a_moment += mesh.joints.empty() ? hull.size() : mesh.positions.size();
  }

  std::vector<const Curve*> curves = world.motions();
  for (const Curve& curve : origin.curves) {
    if (curve.moves()) curves.push_back(&curve);
  }
  if (points_a_moment == 0) return {};
  std::vector<Fraction> moments{0};
  if (!curves.empty() || world.clip_seconds() > 0) {
    // Light scenes can afford more moments, and a long clip needs more.
    const double wanted =
        std::max(3e4 / static_cast<double>(points_a_moment), 20 * world.clip_seconds());
    moments = telling_moments(curves, static_cast<int>(std::clamp(wanted, 64.0, 1024.0)));
  }

  return sweep(world, hulls, points_a_moment, origin, moments);
}

}  // namespace mode13
