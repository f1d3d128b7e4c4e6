#pragma once

#include <map>

#include "codec/model/write_model.hpp"

namespace mode13 {

/// What a format's writer is given, and where it puts any files that go beside its own.
class ModelOutput {
 public:
  ModelOutput(const Model& model, std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  /// In the model's space; none is empty.
  const std::vector<Mesh>& meshes() const { return meshes_; }

  /// Each has a name of its own with no odd characters, and is opaque unless it blends.
  const std::vector<Material>& materials() const { return materials_; }

  /// Adds a file named as the model is, but for `ending`, and returns its name.
  std::string add_file(std::string_view ending, std::string bytes);

  /// The name of a PNG file of `texture` times `tint`, which is added the first time.
  const std::string& add_texture(const Image& texture, Color tint = kWhite);

  /// Throws if a format of triangles alone would be left with nothing.
  std::size_t need_triangles() const;

  std::vector<EncodedFile> take_files() { return std::move(files_); }

 private:
  std::filesystem::path path_;
  std::vector<Mesh> meshes_;
  std::vector<Material> materials_;
  std::vector<EncodedFile> files_;
  std::map<std::pair<const Image*, Pixel>, std::string> textures_;
};

std::string png_bytes(const Image& image);

}  // namespace mode13
