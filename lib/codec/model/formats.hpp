#pragma once

#include <span>

#include "codec/model/model_file.hpp"
#include "geometry/model.hpp"

namespace mode13 {

Model read_3ds(ModelFile& file);
Model read_gltf(ModelFile& file);
Model read_obj(ModelFile& file);
Model read_ply(ModelFile& file);
Model read_stl(ModelFile& file);

struct ModelFormat {
  std::string_view extension;
  Model (*read)(ModelFile&);
};

/// The format that the extension names, in any letter case, or null.
const ModelFormat* find_model_format(const std::filesystem::path& path);

/// The same, or an `Error` that lists the formats.
const ModelFormat& model_format(const std::filesystem::path& path);

/// Reads a file that is already in memory, and checks what holds for every format.
Model read_model(ModelFile& file);

}  // namespace mode13
