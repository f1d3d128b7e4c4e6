#pragma once

#include <map>

#include "codec/read_picture.hpp"
#include "texture/texture.hpp"

namespace mode13 {

/// The textures of a scene that is being read: each is loaded once, however often it is named.
class TextureLibrary {
 public:
  /// Reads and builds the effect at a node for a texture of that size; null if it has a fault.
  using EffectBuilder = std::function<std::shared_ptr<const Effect>(const Node&, Size)>;

  /// `named` is the scene's `textures` object, if it has one.
  TextureLibrary(const std::optional<Node>& named, int seed, EffectBuilder build_effect);

  /// The texture that a node names or defines; white if it has a fault.
  Texture read(const Node& node);

  /// Reads the named textures that nothing has used, for their faults.
  void read_unused();

  std::shared_ptr<const Picture> picture(const std::filesystem::path& file, Inputs& inputs);

  /// Counts a texture's pixels toward the limit for the scene, and throws past it.
  void reserve(std::size_t pixels);

  int seed() const { return seed_; }
  const EffectBuilder& effect_builder() const { return build_effect_; }

 private:
  struct Entry {
    Node node;
    std::optional<Texture> texture;
    bool being_read = false;
  };

  Texture read_string(const Node& node, const std::string& word);
  Texture read_entry(Entry& entry, const Node& user);
  Texture read_definition(const Node& node);

  int seed_;
  EffectBuilder build_effect_;
  std::map<std::string, Entry, std::less<>> named_;
  std::map<std::string, Texture> by_definition_;
  std::map<std::filesystem::path, std::shared_ptr<const Picture>> pictures_;
  std::size_t pixels_ = 0;
  int names_open_ = 0;
};

}  // namespace mode13
