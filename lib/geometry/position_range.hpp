#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <span>

namespace mode13 {

struct PositionRange {
  glm::vec3 low;
  glm::vec3 high;
};

/// The least box that holds `positions`, of which there is at least one.
inline PositionRange range_of(std::span<const glm::vec3> positions) {
  PositionRange range{positions[0], positions[0]};
  for (const glm::vec3& position : positions) {
    range = {glm::min(range.low, position), glm::max(range.high, position)};
  }
  return range;
}

}  // namespace mode13
