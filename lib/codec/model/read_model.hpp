#pragma once

#include <filesystem>

#include "core/diagnostics.hpp"
#include "core/files.hpp"
#include "geometry/model.hpp"

namespace mode13 {

/// Whether the extension, in any letter case, is that of OBJ, 3DS, glTF, GLB, STL or PLY.
bool is_model_file(const std::filesystem::path& path);

/// Reads a model with its materials and textures. One of those that is missing is a warning; a
/// broken model throws an `Error` that names the place.
///
/// A mesh with no triangles is a cloud of points. A normal may be zero, where a file gives only
/// some. Where a node has a skin, each of its meshes has joints, and weights that add up to 1.
Model read_model(const std::filesystem::path& path, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace mode13
