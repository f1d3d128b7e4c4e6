#pragma once

#include <list>
#include <map>
#include <optional>

#include "codec/model/gltf/entry.hpp"
#include "codec/model/model_file.hpp"

namespace mode13::gltf {

/// The JSON of a glTF or GLB file, and the bytes that it points to, which are read on demand.
class Document {
 public:
  explicit Document(ModelFile& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  ModelFile& file() const { return file_; }
  Entry operator[](const char* key) const { return Entry(json_, name_)[key]; }

  /// The item of the top-level array `list` that `index` gives.
  Entry follow(const Entry& index, const char* list) const;

  /// The bytes of the buffer view that `index` gives.
  ByteSpan view_bytes(const Entry& index);

  /// What a `data:` address holds, or nothing if `uri` is of another kind.
  std::optional<ByteSpan> embedded_bytes(const Entry& uri);

  /// The file name that `uri` stands for.
  std::string file_name(const Entry& uri);

 private:
  std::string_view split_glb();
  ByteSpan buffer_bytes(const Entry& index);
  void check_features() const;

  ModelFile& file_;
  std::string name_;
  std::optional<ByteSpan> binary_chunk_;
  Json json_;
  std::list<Bytes> embedded_;
  std::map<std::filesystem::path, Bytes> files_;
  std::map<std::size_t, ByteSpan> buffers_;
};

}  // namespace mode13::gltf
