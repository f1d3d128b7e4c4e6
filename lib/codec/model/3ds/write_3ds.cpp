#include <fmt/format.h>

#include <glm/matrix.hpp>
#include <numeric>

#include "codec/model/3ds/chunks.hpp"
#include "codec/model/3ds/fitting.hpp"
#include "codec/model/channels.hpp"
#include "codec/model/formats.hpp"
#include "geometry/pose.hpp"
#include "geometry/vertices.hpp"

namespace mode13 {
namespace tds {
namespace {

template <class... Values>
std::string binary(const Values&... values) {
  std::string bytes;
  (append_binary(bytes, values), ...);
  return bytes;
}

std::string count16(std::size_t count) { return binary(static_cast<std::uint16_t>(count)); }

std::string chunk(Chunk id, const std::string& content) {
  return binary(id, static_cast<std::uint32_t>(content.size() + kChunkHeaderBytes)) + content;
}

std::string color_chunk(Chunk id, Color color) {
  return chunk(id, chunk(Chunk::kByteColor, binary(color.r, color.g, color.b)));
}

std::string percent(double share) {
  return chunk(Chunk::kIntegerPercent, count16(std::lround(std::clamp(share, 0.0, 1.0) * 100)));
}

class Writer {
 public:
  explicit Writer(ModelOutput& output) : output_(output) {}

  std::string write() {
    output_.need_triangles();
    for (const Mesh& mesh : output_.meshes())
      add_mesh(transformed(mesh, glm::transpose(kZUpToYUp)));
    const std::string version = binary(std::uint32_t{3});
    const std::string editor = chunk(Chunk::kMeshVersion, version) + materials_ + objects_;
    return chunk(Chunk::kMain, chunk(Chunk::kVersion, version) + chunk(Chunk::kEditor, editor));
  }

 private:
  void add_mesh(Mesh mesh) {
    const Material& material = output_.materials()[mesh.material];
    if (material.texture) mesh.colors.clear();  // Each colour would need its own picture.
    const std::vector<Color> colors = face_colors(mesh, material.color);
    mesh.smoothing_groups = smoothing_groups_for(mesh);
    for (std::size_t first = 0; first < mesh.triangles.size();) {
      std::vector<std::uint32_t> triangles(triangles_that_fit(mesh, first));
      std::iota(triangles.begin(), triangles.end(), first);
      add_object(select_triangles(mesh, triangles), std::span(colors).subspan(first));
      first += triangles.size();
    }
  }

  void add_object(const Mesh& mesh, std::span<const Color> colors) {
    std::string vertices = count16(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) append_binary(vertices, position);
    std::string content = chunk(Chunk::kVertices, vertices);
    if (!mesh.uvs.empty()) {
      std::string uvs = count16(mesh.uvs.size());
      for (const glm::vec2& uv : mesh.uvs) append_binary(uvs, flip_v(uv));
      content += chunk(Chunk::kTextureCoordinates, uvs);
    }
    content += chunk(Chunk::kMeshMatrix, binary(glm::mat4x3(1)));
    content += chunk(Chunk::kFaces, faces(mesh, colors));
    // Names have at most ten characters.
    const std::string name = fmt::format("o{}", ++object_count_);
    objects_ += chunk(Chunk::kObject, name + '\0' + chunk(Chunk::kMesh, content));
  }

  std::string faces(const Mesh& mesh, std::span<const Color> colors) {
    constexpr std::uint16_t kAllEdgesVisible = 7;
    std::string content = count16(mesh.triangles.size());
    std::map<Pixel, std::string> faces_of_color;
    std::string groups;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      for (const std::uint32_t vertex : mesh.triangles[i]) content += count16(vertex);
      append_binary(content, kAllEdgesVisible);
      faces_of_color[pack(colors[i])] += count16(i);
      append_binary(groups, mesh.smoothing_groups[i]);
    }
    for (const auto& [color, list] : faces_of_color) {
      const std::string& name = material_name(mesh.material, unpack(color));
      content += chunk(Chunk::kFaceMaterial, (name + count16(list.size() / 2)).append(list));
    }
    return content + chunk(Chunk::kSmoothingGroups, groups);
  }

  /// With its closing zero.
  const std::string& material_name(int index, Color color) {
    const auto [known, is_new] = material_names_.try_emplace({index, pack(color)});
    if (!is_new) return known->second;
    known->second = fmt::format("m{}", material_names_.size()) + '\0';
    const Material& material = output_.materials()[index];
    const double glossiness =
        portable_log2(std::max(material.shininess, 1.0F)) / kGlossinessOctaves;
    const double opacity = material.alpha == AlphaMode::kBlend ? color.a / 255.0 : 1;
    std::string content = chunk(Chunk::kMaterialName, known->second) +
                          color_chunk(Chunk::kDiffuse, material.texture ? kWhite : color) +
                          color_chunk(Chunk::kSpecular, kWhite) +
                          chunk(Chunk::kGlossiness, percent(glossiness)) +
                          chunk(Chunk::kSpecularLevel, percent(material.specular)) +
                          chunk(Chunk::kTransparency, percent(1 - opacity));
    if (!material.cull_back) content += chunk(Chunk::kTwoSided, "");
    if (material.texture) content += texture_chunk(material, color);
    materials_ += chunk(Chunk::kMaterial, content);
    return known->second;
  }

  /// A texture covers the colour rather than multiplying it, so the picture takes the tint.
  std::string texture_chunk(const Material& material, Color color) {
    const std::string& file = output_.add_texture(*material.texture, {color.r, color.g, color.b});
    const Wrap wrap = material.sampling.wrap_u;
    const std::uint16_t tiling =
        wrap == Wrap::kClamp ? kNoTiling : (wrap == Wrap::kMirror ? kMirrorTiling : 0);
    return chunk(Chunk::kTextureMap, percent(1) + chunk(Chunk::kMapFile, file + '\0') +
                                         chunk(Chunk::kMapTiling, binary(tiling)));
  }

  ModelOutput& output_;
  std::string materials_;
  std::string objects_;
  std::map<std::pair<int, Pixel>, std::string> material_names_;
  int object_count_ = 0;
};

}  // namespace
}  // namespace tds

std::string write_3ds(ModelOutput& output) { return tds::Writer(output).write(); }

}  // namespace mode13
