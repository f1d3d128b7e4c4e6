#pragma once

#include "codec/model/gltf/accessor.hpp"
#include "codec/model/gltf/materials.hpp"

namespace mode13::gltf {

/// How many triangles `read_primitive` would make, or points if there are none.
std::size_t count_triangles(const Entry& primitive, Accessors& accessors);

/// Lines become triangles with no area. `morph_weights` is an array, and may be absent.
Mesh read_primitive(const Entry& primitive, const Entry& morph_weights, Accessors& accessors,
                    Materials& materials);

}  // namespace mode13::gltf
