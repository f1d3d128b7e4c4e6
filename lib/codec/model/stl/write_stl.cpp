#include <glm/geometric.hpp>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/formats.hpp"
#include "codec/model/stl/layout.hpp"

namespace mode13 {

std::string write_stl(ModelOutput& output) {
  const std::size_t count = output.need_triangles();
  std::string bytes(kStlYUpHeader);
  bytes.resize(kStlHeaderBytes);
  bytes.reserve(kStlHeaderBytes + 4 + count * kStlFacetBytes);
  append_binary(bytes, static_cast<std::uint32_t>(count));
  for (const Mesh& mesh : output.meshes()) {
    for (const auto& [a, b, c] : mesh.triangles) {
      const glm::dvec3 origin = mesh.positions[a];
      const glm::dvec3 normal = glm::cross(glm::dvec3(mesh.positions[b]) - origin,
                                           glm::dvec3(mesh.positions[c]) - origin);
      append_binary(bytes, glm::vec3(glm::length(normal) > 0 ? glm::normalize(normal) : normal));
      for (const std::uint32_t vertex : {a, b, c}) append_binary(bytes, mesh.positions[vertex]);
      append_binary(bytes, std::uint16_t{0});
    }
  }
  return bytes;
}

}  // namespace mode13
