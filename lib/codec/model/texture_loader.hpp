#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "codec/model/model_file.hpp"
#include "geometry/model.hpp"

namespace mode13 {

/// Gathers the pictures that materials ask for, then decodes each once, all at the same time.
class TextureLoader {
 public:
  using Id = std::optional<std::size_t>;

  explicit TextureLoader(ModelFile& file) : file_(file) {}

  /// A picture file. If it is missing there is a warning, and no id.
  Id add_file(const Place& written_at, std::string_view name);

  /// A picture inside the model. `bytes` must last until `load`.
  Id add_bytes(const Place& place, ByteSpan bytes);

  /// The alpha of `mask`, or its brightness if it has none, becomes the texture's.
  void assign(std::size_t material, Id picture, Id mask = {});

  void load(std::span<Material> materials);

 private:
  struct Source {
    std::string name;
    Bytes owned;
    ByteSpan bytes;
  };
  struct Use {
    std::size_t material;
    Id picture;
    Id mask;
  };

  Id add(const Place& written_at, Source source);

  ModelFile& file_;
  std::map<std::filesystem::path, Id> files_;
  std::vector<Source> sources_;
  std::vector<Use> uses_;
};

}  // namespace mode13
