#pragma once

#include <cstdint>

#include "mode13/image.hpp"

namespace mode13 {

/// Squares of `cell` samples turn over in an order that `dice` fixes.
struct Dissolve {
  double amount;  ///< The share that has turned, from 0 to 1.
  int cell;
  std::uint32_t dice;
};

/// Copies the squares that have turned. Both views are the rows from `top` down.
void dissolve(ConstImageView from, Dissolve state, ImageView to, int top);

}  // namespace mode13
