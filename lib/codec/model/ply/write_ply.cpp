#include <fmt/format.h>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/channels.hpp"
#include "codec/model/formats.hpp"
#include "geometry/normals.hpp"

namespace mode13 {
namespace {

/// PLY has one table of vertices, so what any mesh has, all must have.
struct PlyContents {
  bool normals = false;
  bool uvs = false;
  bool colors = false;
  std::vector<std::string> textures;
  std::vector<std::int32_t> texture_of_material;  ///< -1 for none.

  explicit PlyContents(ModelOutput& output) {
    for (const Mesh& mesh : output.meshes()) {
      normals |= !mesh.normals.empty();
      uvs |= !mesh.uvs.empty();
      colors |= !mesh.colors.empty() || output.materials()[mesh.material].color != kWhite;
    }
    for (const Material& material : output.materials()) {
      std::int32_t& number = texture_of_material.emplace_back(-1);
      if (!material.texture) continue;
      const std::string& name = output.add_texture(*material.texture);
      number = static_cast<std::int32_t>(std::ranges::find(textures, name) - textures.begin());
      if (number == std::ssize(textures)) textures.push_back(name);
    }
  }

  bool numbers_textures() const {
    return !textures.empty() &&
           std::ranges::count(texture_of_material, 0) < std::ssize(texture_of_material);
  }

  std::string header(std::size_t vertices, std::size_t faces) const {
    std::string text = "ply\nformat binary_little_endian 1.0\n";
    const auto list = [&](const char* type, std::initializer_list<const char*> names) {
      for (const char* name : names) text += fmt::format("property {} {}\n", type, name);
    };
    for (const std::string& name : textures) text += fmt::format("comment TextureFile {}\n", name);
    text += fmt::format("element vertex {}\n", vertices);
    list("float", {"x", "y", "z"});
    if (normals) list("float", {"nx", "ny", "nz"});
    if (uvs) list("float", {"s", "t"});
    if (colors) list("uchar", {"red", "green", "blue", "alpha"});
    text += fmt::format("element face {}\n", faces);
    list("list uchar int", {"vertex_indices"});
    if (numbers_textures()) list("int", {"texnumber"});
    return text + "end_header\n";
  }
};

void append_ply_vertices(std::string& bytes, const Mesh& mesh, const Material& material,
                         const PlyContents& contents) {
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    append_binary(bytes, mesh.positions[i]);
    if (contents.normals) append_binary(bytes, mesh.normals[i]);
    if (contents.uvs) append_binary(bytes, flip_v(mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[i]));
    if (!contents.colors) continue;
    Color color =
        color_product(material.color, mesh.colors.empty() ? kWhite : unpack(mesh.colors[i]));
    if (material.alpha != AlphaMode::kBlend) color.a = 255;
    append_binary(bytes, color);
  }
}

}  // namespace

std::string write_ply(ModelOutput& output) {
  const PlyContents contents(output);
  const bool numbered = contents.numbers_textures();
  std::string vertices;
  std::string faces;
  std::uint32_t vertex_count = 0;
  std::size_t face_count = 0;
  for (Mesh mesh : output.meshes()) {
    if (contents.normals && mesh.normals.empty()) complete_normals(mesh, 0);
    append_ply_vertices(vertices, mesh, output.materials()[mesh.material], contents);
    for (const Triangle& triangle : mesh.triangles) {
      faces += '\3';
      for (const std::uint32_t vertex : triangle) append_binary(faces, vertex_count + vertex);
      if (numbered) append_binary(faces, contents.texture_of_material[mesh.material]);
    }
    vertex_count += mesh.positions.size();
    face_count += mesh.triangles.size();
  }
  return contents.header(vertex_count, face_count) + vertices + faces;
}

}  // namespace mode13
