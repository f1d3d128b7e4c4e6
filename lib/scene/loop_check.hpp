#pragma once

#include <vector>

#include "mode13/scene.hpp"

namespace mode13 {

/// Warnings if a looping scene jumps where it starts again, at the values that make it.
std::vector<Diagnostic> check_loop(const Scene& scene);

}  // namespace mode13
