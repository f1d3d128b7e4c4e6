#include "geometry/shapes.hpp"

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>

#include "core/math.hpp"
#include "geometry/position_range.hpp"

namespace mode13 {
namespace {

struct SurfacePoint {
  glm::dvec3 position;
  glm::dvec3 normal;
  glm::dvec2 uv;
};

/// Seen from outside, `s` runs from 0 to 1 to the right and `t` downward.
using Surface = std::function<SurfacePoint(double s, double t)>;

constexpr glm::dvec3 kRight{1, 0, 0};
constexpr glm::dvec3 kUp{0, 1, 0};
constexpr glm::dvec3 kFront{0, 0, 1};

void add_surface(Mesh& mesh, int columns, int rows, const Surface& surface) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const SurfacePoint point = surface(1.0 * column / columns, 1.0 * row / rows);
      mesh.positions.emplace_back(point.position);
      mesh.normals.emplace_back(point.normal);
      mesh.uvs.emplace_back(point.uv);
    }
  }
  const auto add_unless_collapsed = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto& at = mesh.positions;
    if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) mesh.triangles.push_back({a, b, c});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t top = first + row * (columns + 1) + column;
      const std::uint32_t bottom = top + columns + 1;
      add_unless_collapsed(top, bottom, bottom + 1);
      add_unless_collapsed(top, bottom + 1, top + 1);
    }
  }
}

void add_square(Mesh& mesh, glm::dvec3 center, glm::dvec3 right, glm::dvec3 up) {
  add_surface(mesh, 1, 1, [&](double s, double t) {
    return SurfacePoint{center + right * (2 * s - 1) + up * (1 - 2 * t), {}, {s, t}};
  });
  mesh.normals.clear();
}

void add_cube(Mesh& mesh) {
  for (const glm::dvec3 side : {kFront, kRight, -kFront, -kRight}) {
    add_square(mesh, side, glm::cross(kUp, side), kUp);
  }
  add_square(mesh, kUp, kRight, -kFront);
  add_square(mesh, -kUp, kRight, kFront);
}

/// Away from the y axis. The seam is at the back, so the middle of a texture faces +z.
glm::dvec3 outward(double s) { return {-sin_turns(s), 0, -cos_turns(s)}; }

/// A disc at `y`, which is 1 or -1.
void add_cap(Mesh& mesh, int segments, double y) {
  add_surface(mesh, segments, 1, [y](double s, double t) {
    const glm::dvec3 out = outward(s) * (y > 0 ? t : 1 - t);
    return SurfacePoint{out + kUp * y, kUp * y, glm::dvec2(out.x, out.z * y) / 2.0 + 0.5};
  });
}

SurfacePoint on_sphere(double s, double t) {
  const glm::dvec3 point = outward(s) * sin_turns(t / 2) + kUp * cos_turns(t / 2);
  return {point, point, {s, t}};
}

SurfacePoint on_cylinder(double s, double t) {
  return {outward(s) + kUp * (1 - 2 * t), outward(s), {s, t}};
}

SurfacePoint on_cone(double s, double t) {
  return {outward(s) * t + kUp * (1 - 2 * t), glm::normalize(outward(s) * 2.0 + kUp), {s, t}};
}

SurfacePoint on_torus(double s, double t) {
  constexpr double kTube = 0.3;
  const glm::dvec3 normal = kUp * sin_turns(t) - outward(s) * cos_turns(t);
  return {outward(s) * (1 - kTube) + normal * kTube, normal, {s, t}};
}

glm::dvec3 trefoil(double s) {
  const double radius = 2 + cos_turns(3 * s);
  return {radius * sin_turns(2 * s), radius * cos_turns(2 * s), sin_turns(3 * s)};
}

SurfacePoint on_knot(double s, double t) {
  constexpr double kTube = 0.55;
  constexpr double kStep = 1.0 / 4096;
  const double along = s == 1 ? 0 : s;  // The ends meet exactly.
  const glm::dvec3 tangent = glm::normalize(trefoil(along + kStep) - trefoil(along - kStep));
  const glm::dvec3 side = glm::normalize(glm::cross(kFront, tangent));
  const glm::dvec3 normal = side * sin_turns(t) - glm::cross(tangent, side) * cos_turns(t);
  return {trefoil(along) + normal * kTube, normal, {s, t}};
}

void add_knot(Mesh& mesh, int segments) {
  add_surface(mesh, 4 * segments, std::max(3, segments / 2), on_knot);
  const auto [low, high] = range_of(mesh.positions);
  const glm::vec3 half = (high - low) / 2.0F;
  const float reach = std::max({half.x, half.y, half.z});
  for (glm::vec3& position : mesh.positions) position = (position - low - half) / reach;
}

}  // namespace

Mesh make_shape(Shape shape, int segments) {
  Mesh mesh;
  const int half = std::max(2, segments / 2);
  switch (shape) {
    case Shape::kCube: add_cube(mesh); break;
    case Shape::kPlane: add_square(mesh, {0, 0, 0}, kRight, kUp); break;
    case Shape::kSphere: add_surface(mesh, segments, half, on_sphere); break;
    case Shape::kCylinder:
      add_surface(mesh, segments, 1, on_cylinder);
      add_cap(mesh, segments, 1);
      add_cap(mesh, segments, -1);
      break;
    case Shape::kCone:
      // One row would shear the texture and the shading toward the tip.
      add_surface(mesh, segments, std::max(1, segments / 6), on_cone);
      add_cap(mesh, segments, -1);
      break;
    case Shape::kTorus: add_surface(mesh, segments, std::max(3, half), on_torus); break;
    case Shape::kKnot: add_knot(mesh, segments); break;
  }
  return mesh;
}

}  // namespace mode13
