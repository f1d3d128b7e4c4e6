#pragma once

#include "core/random.hpp"
#include "dots/dot.hpp"

namespace mode13 {

enum class Pairing { kRandom, kNearest, kBrightness };

/// Reorders both so that `from[i]` goes with `to[i]`. The pairs are in shuffled order, and so are
/// the extra dots, which end the longer list. No two dots of a list may share a cell.
void pair_dots(Dots& from, Dots& to, Pairing pairing, Random& random);

}  // namespace mode13
