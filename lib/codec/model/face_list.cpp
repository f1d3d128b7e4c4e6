#include "codec/model/face_list.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/parallel.hpp"
#include "geometry/triangulate.hpp"
#include "geometry/vertices.hpp"

namespace mode13 {
namespace {

bool uses_every_vertex(const Mesh& mesh) {
  std::vector<std::uint8_t> used(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  return std::ranges::find(used, 0) == used.end();
}

}  // namespace

void FaceList::add(std::span<const std::uint32_t> corners, int material, std::uint32_t groups) {
  if (corners.empty()) return;
  const std::size_t count = corners.size();
  check_model_limit(place_, count, kMaxFaceCorners, "corners in one face");
  check_model_limit(place_,
                    triangles_.size() + strokes_.size() + std::max<std::size_t>(count, 3) - 2,
                    kMaxTriangles, "triangles");
  if (count < 3) strokes_.push_back({corners.front(), corners.back(), corners.back()});
  if (count > 3) {
    polygons_.push_back(
        {static_cast<std::uint32_t>(triangles_.size()), static_cast<std::uint32_t>(count)});
  }
  for (std::size_t i = 2; i < count; ++i) {
    triangles_.push_back({corners[0], corners[i - 1], corners[i]});
  }
  // Most files have one material and no groups, and then these stay empty.
  const std::size_t before = triangles_.size() - (std::max<std::size_t>(count, 2) - 2);
  const auto record = [&](auto& values, auto value) {
    if (value == 0) return;
    values.resize(before);
    values.resize(triangles_.size(), value);
  };
  record(materials_, material);
  record(groups_, groups);
}

void FaceList::cut_polygons(std::span<const glm::vec3> positions) {
  parallel_ranges(static_cast<int>(polygons_.size()), 2048, [&](int begin, int end) {
    std::vector<std::uint32_t> corners;
    std::vector<glm::vec3> outline;
    std::vector<Triangle> pieces;
    for (const Polygon& polygon : std::span(polygons_).subspan(begin, end - begin)) {
      const auto fan =
          std::span(triangles_).subspan(polygon.first_triangle, polygon.corner_count - 2);
      corners = {fan[0][0], fan[0][1]};
      for (const Triangle& triangle : fan) corners.push_back(triangle[2]);
      outline.clear();
      for (const std::uint32_t vertex : corners) outline.push_back(positions[vertex]);
      pieces.clear();
      triangulate(outline, pieces);
      for (std::size_t i = 0; i < fan.size(); ++i) {
        fan[i] = {corners[pieces[i][0]], corners[pieces[i][1]], corners[pieces[i][2]]};
      }
    }
  });
}

std::vector<Mesh> FaceList::finish(Mesh vertices) {
  cut_polygons(vertices.positions);
  vertices.triangles = std::move(triangles_.empty() ? strokes_ : triangles_);
  if (!groups_.empty()) groups_.resize(vertices.triangles.size());
  vertices.smoothing_groups = std::move(groups_);
  materials_.resize(vertices.triangles.size());
  return split_by_material(std::move(vertices), materials_);
}

std::vector<Mesh> split_by_material(Mesh mesh, std::span<const int> materials) {
  std::vector<Mesh> meshes;
  const bool alike = std::ranges::adjacent_find(materials, std::not_equal_to()) == materials.end();
  if (materials.empty() || (alike && uses_every_vertex(mesh))) {
    mesh.material = materials.empty() ? 0 : materials[0];
    meshes.push_back(std::move(mesh));
    return meshes;
  }
  std::map<int, std::vector<std::uint32_t>> triangles_of;
  for (std::uint32_t i = 0; i < materials.size(); ++i) triangles_of[materials[i]].push_back(i);
  for (const auto& [material, triangles] : triangles_of) {
    meshes.emplace_back(select_triangles(mesh, triangles)).material = material;
  }
  return meshes;
}

Model single_node_model(std::vector<Mesh> meshes, std::vector<Material> materials) {
  Model model{std::move(materials), std::move(meshes), {ModelNode{}}};
  model.nodes[0].meshes.resize(model.meshes.size());
  std::iota(model.nodes[0].meshes.begin(), model.nodes[0].meshes.end(), 0);
  return model;
}

}  // namespace mode13
