#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "geometry/model.hpp"

namespace mode13 {

struct EncodedFile {
  std::filesystem::path path;
  std::string bytes;
};

/// The model at rest, in the format that the extension of `path` names. Material and texture
/// files, where the format keeps them apart, come first; the last file is the model's own.
std::vector<EncodedFile> encode_model(const Model& model, const std::filesystem::path& path);

}  // namespace mode13
