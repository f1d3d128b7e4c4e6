#pragma once

#include "effects/mesh/world.hpp"

namespace mode13 {

using HullPoints = Buffer<glm::dvec3>;

/// Fewer points, with nearly the same hull.
HullPoints thinned(std::span<const glm::dvec3> points);

/// Moments that show all that the curves do: `count` spread over the clock, and the curves' peaks.
std::vector<Fraction> telling_moments(std::span<const Curve* const> curves, int count);

/// Points whose hull holds every object at every moment, give or take a few
/// hundredths of its size. Each is measured from where `origin` is at its moment.
HullPoints swept_points(const MeshWorld& world, const Animated<Vec3>& origin);

}  // namespace mode13
