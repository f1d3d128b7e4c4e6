#pragma once

#include <span>

#include "codec/model/gltf/accessor.hpp"
#include "geometry/model.hpp"

// What moves a model. `node_of` gives the model's node for each of the file's.
namespace mode13::gltf {

std::vector<Clip> read_clips(Document& document, Accessors& accessors,
                             std::span<const int> node_of);

std::vector<Skin> read_skins(Document& document, Accessors& accessors,
                             std::span<const int> node_of);

}  // namespace mode13::gltf
