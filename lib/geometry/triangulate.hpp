#pragma once

#include <span>
#include <vector>

#include "geometry/model.hpp"

namespace mode13 {

/// Appends `outline.size() - 2` triangles that cover a face, concave or not, and wind as it does.
/// They index `outline`, which has three points or more and may touch itself to go round a hole.
void triangulate(std::span<const glm::vec3> outline, std::vector<Triangle>& triangles);

}  // namespace mode13
