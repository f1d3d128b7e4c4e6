#include "codec/model/model_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "codec/model/channels.hpp"
#include "codec/write_png.hpp"
#include "core/files.hpp"
#include "geometry/pose.hpp"

namespace mode13 {
namespace {

std::string plain_name(std::string name, std::size_t number) {
  const auto is_odd = [](char c) {
    return !(c >= '0' && c <= '9') && !((c | ' ') >= 'a' && (c | ' ') <= 'z');
  };
  std::ranges::replace_if(name, is_odd, '_');
  return fmt::format("{}_{}", name.empty() ? "material" : name.substr(0, 40), number);
}

}  // namespace

ModelOutput::ModelOutput(const Model& model, std::filesystem::path path)
    : path_(std::move(path)), meshes_(posed_meshes(model, node_matrices(model))) {
  std::erase_if(meshes_, [](const Mesh& mesh) { return mesh.positions.empty(); });
  if (meshes_.empty()) throw Error({path_.string()}, "there is no geometry to write");
  std::map<int, int> renumbered;
  for (Mesh& mesh : meshes_) {
    const auto [known, is_new] = renumbered.try_emplace(mesh.material, materials_.size());
    if (is_new) {
      Material& material = materials_.emplace_back(model.materials[mesh.material]);
      material.name = plain_name(material.name, materials_.size());
      if (material.alpha != AlphaMode::kBlend) material.color.a = 255;
    }
    mesh.material = known->second;
    for (const glm::vec3& at : mesh.positions) {
      if (std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z)) continue;
      throw Error({path_.string()}, "a vertex is too far away for a model file to hold");
    }
  }
}

std::string ModelOutput::add_file(std::string_view ending, std::string bytes) {
  std::string name = path_.stem().string() + std::string(ending);
  // The name goes into a line of text, and must come back from it as it was.
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '\\'; }, '_');
  files_.push_back({path_.parent_path() / name, std::move(bytes)});
  return name;
}

const std::string& ModelOutput::add_texture(const Image& texture, Color tint) {
  const auto [known, is_new] = textures_.try_emplace({&texture, pack(tint)});
  if (!is_new) return known->second;
  Image tinted = texture;
  if (tint != kWhite) {
    for (Pixel& pixel : tinted.values()) pixel = pack(color_product(unpack(pixel), tint));
  }
  // With the format in its name, it cannot replace the texture of a model of the same name.
  const std::string format = extension_of(path_).substr(1);
  return known->second =
             add_file(fmt::format("_{}_{}.png", format, textures_.size()), png_bytes(tinted));
}

std::size_t ModelOutput::need_triangles() const {
  std::size_t count = 0;
  for (const Mesh& mesh : meshes_) count += mesh.triangles.size();
  if (count == 0) throw Error({path_.string()}, "this format cannot hold points alone; use .ply");
  return count;
}

std::string png_bytes(const Image& image) {
  const Bytes png = encode_png(image.view());
  return {png.begin(), png.end()};
}

}  // namespace mode13
