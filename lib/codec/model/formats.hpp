#pragma once

#include "codec/model/model_file.hpp"
#include "codec/model/model_output.hpp"

namespace mode13 {

Model read_3ds(ModelFile& file);
Model read_gltf(ModelFile& file);
Model read_obj(ModelFile& file);
Model read_ply(ModelFile& file);
Model read_stl(ModelFile& file);

std::string write_3ds(ModelOutput& output);
std::string write_glb(ModelOutput& output);
std::string write_gltf(ModelOutput& output);
std::string write_obj(ModelOutput& output);
std::string write_ply(ModelOutput& output);
std::string write_stl(ModelOutput& output);

struct ModelFormat {
  std::string_view extension;
  Model (*read)(ModelFile&);
  std::string (*write)(ModelOutput&);
};

/// The format that the extension names, in any letter case, or null.
const ModelFormat* find_model_format(const std::filesystem::path& path);

/// The same, or an `Error` that lists the formats.
const ModelFormat& model_format(const std::filesystem::path& path);

/// Reads a file that is already in memory, and checks what holds for every format.
Model read_model(ModelFile& file);

}  // namespace mode13
