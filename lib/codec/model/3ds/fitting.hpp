#pragma once

#include <vector>

#include "geometry/model.hpp"

// What a mesh must become for 3DS, which has no normals, no vertex colours and 16-bit counts.
namespace mode13::tds {

/// Smoothing groups that keep the creases of the mesh's normals: none at all if it has none.
std::vector<std::uint32_t> smoothing_groups_for(const Mesh& mesh);

/// One colour for each triangle, coarser if there would be too many to make materials of.
std::vector<Color> face_colors(const Mesh& mesh, Color base);

/// How many triangles from `first` on fit in one object.
std::size_t triangles_that_fit(const Mesh& mesh, std::size_t first);

}  // namespace mode13::tds
