#pragma once

#include "dots/dot.hpp"

namespace mode13 {

/// Reorders both so that `fewer[i]` goes with `more[i]`, and the distances add up to little more
/// than the least possible. A dot that is already in place stays there.
void pair_by_nearness(Dots& fewer, Dots& more);

}  // namespace mode13
