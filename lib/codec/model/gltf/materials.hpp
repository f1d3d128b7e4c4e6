#pragma once

#include <glm/mat3x2.hpp>

#include "codec/model/gltf/document.hpp"
#include "codec/model/texture_loader.hpp"
#include "geometry/model.hpp"

namespace mode13::gltf {

/// Reads the materials that primitives use, and no picture that is not shown.
class Materials {
 public:
  /// What a primitive must know of its material.
  struct Binding {
    int material = 0;
    std::size_t uv_set = 0;
    glm::dmat3x2 uv_transform{1};
  };

  explicit Materials(Document& document) : document_(document), textures_(document.file()) {}

  /// An absent `index` gives the default material.
  const Binding& bind(const Entry& index);

  /// With their textures decoded.
  std::vector<Material> finish();

 private:
  Binding read(const Entry& entry);
  void read_texture(const Entry& reference, Material& material, Binding& binding);
  TextureLoader::Id picture(const Entry& index);

  Document& document_;
  TextureLoader textures_;
  std::vector<Material> materials_;
  std::map<std::size_t, Binding> bindings_;
  std::map<std::size_t, TextureLoader::Id> pictures_;
};

}  // namespace mode13::gltf
