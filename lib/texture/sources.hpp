#pragma once

#include "params/animated.hpp"
#include "texture/library.hpp"

namespace mode13 {

/// Reads and loads a texture that is written out: an object, a file's name or a colour's list.
/// Empty if it has a fault.
std::optional<Texture> read_texture_source(const Node& node, TextureLibrary& library);

Json texture_source_schema(Schema& schema);

}  // namespace mode13
