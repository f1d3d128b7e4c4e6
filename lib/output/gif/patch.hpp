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
  bool noisy = false;  ///< As the frame is.
  /// Whether `symbols` is noisy, has no alternatives, and is filled in beyond the spans too.
  bool is_plain_noise = false;
  /// For each row of the frame, the parts within `rect` that are painted. The rest is transparent.
  std::vector<std::vector<Extent>> spans;
  /// Two ways to paint each pixel of `rect`, often the same. Unused if painting left `strips`.
  Grid<Symbol> symbols, alternatives;
  std::vector<BitString> strips;

  /// Calls `skip(count)` and `paint(span)` from left to right across row `y` of the frame.
  template <class Skip, class Paint>
  void walk_row(int y, const Skip& skip, const Paint& paint) const {
    int x = rect.x;
    for (const Extent span : spans[y]) {
      skip(span.begin - x);
      paint(span);
      x = span.end;
    }
    skip(rect.x + rect.width - x);
  }
};

/// Replaces `out` with the patch's blocks, enlarged by `scale`. It needs no other patch.
void encode_patch(Patch& patch, Scale scale, Bytes& out);

}  // namespace mode13::gif
