#pragma once

#include <span>

#include "dots/dot.hpp"

namespace mode13 {

/// Draws a square of `side` for each dot, in order, where the dot gives its corner. `rows` are the
/// rows from `top` down; whatever lies beyond them is left out.
void stamp_dots(std::span<const Dot> dots, int side, ImageView rows, int top);

}  // namespace mode13
