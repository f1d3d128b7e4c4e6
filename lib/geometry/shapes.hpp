#pragma once

#include "geometry/model.hpp"

namespace mode13 {

enum class Shape { kCube, kPlane, kSphere, kCylinder, kCone, kTorus, kKnot };

inline constexpr int kDefaultSegments = 48;

/// A shape that spans -1 to 1, wound outward, with texture coordinates. The plane faces +z and the
/// knot lies across z; the other curved shapes go round y, in `segments` steps (3 or more).
/// Only the curved shapes have normals.
Mesh make_shape(Shape shape, int segments = kDefaultSegments);

}  // namespace mode13
