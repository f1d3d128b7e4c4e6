#pragma once

#include <cstdint>
#include <span>

#include "geometry/model.hpp"

namespace mode13 {

/// Appends a copy of a vertex, with all that it has, and returns the copy's index.
std::uint32_t copy_vertex(Mesh& mesh, std::uint32_t vertex);

/// A mesh of these vertices, in this order, with the same material and no triangles yet.
Mesh select_vertices(const Mesh& mesh, std::span<const std::uint32_t> vertices);

/// A mesh of these triangles, with only the vertices that they use.
Mesh select_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles);

}  // namespace mode13
