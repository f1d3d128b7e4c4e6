#pragma once

#include <vector>

#include "mode13/animation.hpp"
#include "output/gif/color_tables.hpp"
#include "output/gif/rows.hpp"

namespace mode13::gif {

/// One image of the file, on its way to being bytes. Lengths are in drawn pixels.
struct Patch {
  Rect rect;
  int delay = 0;
  bool clear_after = false;
  SharedTable table;
  /// For each row of `rect`, the part that is painted. The rest is transparent.
  std::vector<Extent> extents;
  /// Two ways to paint each pixel, often the same. Unused if painting left `strips`.
  Grid<Symbol> symbols, alternatives;
  std::vector<BitString> strips;
};

/// Replaces `out` with the patch's blocks, enlarged by `scale`. It needs no other patch.
void encode_patch(Patch& patch, Scale scale, Bytes& out);

}  // namespace mode13::gif
