#pragma once

#include "geometry/model.hpp"

namespace mode13 {

inline constexpr double kDefaultCreaseAngle = 60;

/// Gives every corner a unit normal. One that is missing or zero becomes the mean of the faces
/// round its position that share a smoothing group with its own and meet it within `crease_angle`
/// degrees. It is on the front of its own face, however the neighbours are wound.
///
/// A vertex that needs several normals is copied to the end. Triangles keep their order. A vertex
/// that no triangle with any area uses may have any unit normal.
void complete_normals(Mesh& mesh, double crease_angle);

}  // namespace mode13
