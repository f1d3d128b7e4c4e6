#pragma once

#include <vector>

#include "effects/mesh/raster/screen.hpp"

namespace mode13::raster {

/// Cuts a face to the near plane and the guard band, and appends what is left. `corners` are in
/// camera space, and `projected` is what `project` made of them. Two faces that share an edge are
/// cut at the very same points.
void clip_face(const Lens& lens, const std::array<glm::dvec3, 3>& corners,
               const ScreenTriangle& projected, std::uint32_t triangle, std::vector<Piece>& pieces);

}  // namespace mode13::raster
