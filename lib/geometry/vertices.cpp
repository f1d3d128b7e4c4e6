#include "geometry/vertices.hpp"

#include "geometry/triple_index.hpp"

namespace mode13 {
namespace {

/// Calls `visit` with a pointer to each member that has an entry a vertex.
template <class Visit>
void for_each_vertex_array(const Visit& visit) {
  visit(&Mesh::positions);
  visit(&Mesh::normals);
  visit(&Mesh::uvs);
  visit(&Mesh::colors);
  visit(&Mesh::joints);
  visit(&Mesh::weights);
}

}  // namespace

std::uint32_t copy_vertex(Mesh& mesh, std::uint32_t vertex) {
  for_each_vertex_array([&](auto array) {
    if (!(mesh.*array).empty()) (mesh.*array).push_back((mesh.*array)[vertex]);
  });
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

Mesh select_vertices(const Mesh& mesh, std::span<const std::uint32_t> vertices) {
  Mesh part{.material = mesh.material};
  for_each_vertex_array([&](auto array) {
    if ((mesh.*array).empty()) return;
    (part.*array).reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) (part.*array).push_back((mesh.*array)[vertex]);
  });
  return part;
}

Mesh select_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
  TripleIndex used(triangles.size());
  std::vector<Triangle> renumbered;
  renumbered.reserve(triangles.size());
  for (const std::uint32_t triangle : triangles) {
    for (auto& vertex : renumbered.emplace_back(mesh.triangles[triangle])) {
      vertex = used.number({vertex, 0, 0});
    }
  }
  std::vector<std::uint32_t> vertices;
  vertices.reserve(used.keys().size());
  for (const TripleIndex::Key& key : used.keys()) vertices.push_back(key[0]);

  Mesh part = select_vertices(mesh, vertices);
  part.triangles = std::move(renumbered);
  if (mesh.smoothing_groups.empty()) return part;
  for (const std::uint32_t triangle : triangles) {
    part.smoothing_groups.push_back(mesh.smoothing_groups[triangle]);
  }
  return part;
}

}  // namespace mode13
