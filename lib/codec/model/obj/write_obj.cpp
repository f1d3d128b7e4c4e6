#include <fmt/format.h>

#include <iterator>

#include "codec/model/channels.hpp"
#include "codec/model/formats.hpp"

namespace mode13 {
namespace {

std::string mtl_text(ModelOutput& output) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const Material& material : output.materials()) {
    const glm::dvec4 color = to_shares(material.color);
    fmt::format_to(out, "newmtl {}\nKd {:.6g} {:.6g} {:.6g}\nd {:.6g}\n", material.name, color.r,
                   color.g, color.b, color.a);
    fmt::format_to(out, "Ks {0} {0} {0}\nNs {1}\nillum 2\n", material.specular, material.shininess);
    if (material.texture) {
      fmt::format_to(out, "map_Kd {}{}\n",
                     material.sampling.wrap_u == Wrap::kClamp ? "-clamp on " : "",
                     output.add_texture(*material.texture));
    }
    text += '\n';
  }
  return text;
}

void append_obj_vertices(std::string& text, const Mesh& mesh, bool colored) {
  const auto out = std::back_inserter(text);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const glm::vec3 at = mesh.positions[i];
    fmt::format_to(out, "v {} {} {}", at.x, at.y, at.z);
    if (colored) {
      const glm::dvec4 color = to_shares(mesh.colors.empty() ? kWhite : unpack(mesh.colors[i]));
      fmt::format_to(out, " {:.4g} {:.4g} {:.4g}", color.r, color.g, color.b);
    }
    text += '\n';
  }
  for (const glm::vec2& uv : mesh.uvs) fmt::format_to(out, "vt {} {}\n", uv.x, flip_v(uv).y);
  for (const glm::vec3& n : mesh.normals) fmt::format_to(out, "vn {} {} {}\n", n.x, n.y, n.z);
}

/// The numbers that the next mesh's first vertex has in the three lists.
struct ObjCounts {
  std::size_t position = 1;
  std::size_t uv = 1;
  std::size_t normal = 1;
};

void append_obj_faces(std::string& text, const Mesh& mesh, ObjCounts first) {
  for (const Triangle& triangle : mesh.triangles) {
    text += 'f';
    for (const std::uint32_t vertex : triangle) {
      (text += ' ') += std::to_string(first.position + vertex);
      if (!mesh.uvs.empty() || !mesh.normals.empty()) text += '/';
      if (!mesh.uvs.empty()) text += std::to_string(first.uv + vertex);
      if (!mesh.normals.empty()) (text += '/') += std::to_string(first.normal + vertex);
    }
    text += '\n';
  }
  for (std::size_t i = 0; mesh.triangles.empty() && i < mesh.positions.size(); ++i) {
    text += fmt::format("p {}\n", first.position + i);
  }
}

}  // namespace

std::string write_obj(ModelOutput& output) {
  const std::vector<Mesh>& meshes = output.meshes();
  // Many readers want a colour on every vertex or on none.
  const bool colored = std::ranges::any_of(meshes, [](const Mesh& m) { return !m.colors.empty(); });
  std::string text = fmt::format("mtllib {}\n", output.add_file(".mtl", mtl_text(output)));
  ObjCounts counts;
  for (const Mesh& mesh : meshes) {
    text += fmt::format("o object_{}\n", &mesh - meshes.data() + 1);
    append_obj_vertices(text, mesh, colored);
    text += fmt::format("usemtl {}\n", output.materials()[mesh.material].name);
    append_obj_faces(text, mesh, counts);
    counts.position += mesh.positions.size();
    counts.uv += mesh.uvs.size();
    counts.normal += mesh.normals.size();
  }
  return text;
}

}  // namespace mode13
