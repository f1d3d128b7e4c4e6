#pragma once

#include "golden/comparison.hpp"
#include "golden/golden.hpp"

namespace mode13 {

/// Compares `scene` with the golden that was read from `folder`: its size, its timing, and every
/// frame that both have. A `tolerance` above 0 is an `Error` unless every frame was kept.
Comparison check_golden(const Animation& scene, const std::filesystem::path& folder,
                        const Golden& golden, int tolerance);

}  // namespace mode13
