#pragma once

#include <memory>

#include "output/gif/patch.hpp"
#include "output/gif/string_search.hpp"

namespace mode13::gif {

/// Whole frames of what `RowPixels` has a row of.
struct Layers {
  ConstImageView source, reference, goal;
  ConstImageView next;  ///< May be empty.
  ImageView canvas;

  RowPixels row(int y) const {
    const Pixel* after = next.data ? &next.at(0, y) : nullptr;
    return {&source.at(0, y), &reference.at(0, y), &goal.at(0, y), after,
            &canvas.at(0, y), source.width};
  }
};

/// Paints consecutive rows of a patch. Where loss is allowed the choice of symbols depends on the
/// LZW dictionary, so it compresses as it goes. A patch that has no strips is given the symbols.
class StripPainter {
 public:
  StripPainter(const Layers& layers, Loss loss, Patch& patch);

  void paint_row(int y);
  BitString finish(bool last) { return lzw_->finish(last); }

 private:
  void paint_span(int y, Extent span);
  void compress(const RowPixels& row);

  /// The extension of the string `code` that is nearest to the target at `x` within budget, or 0.
  int substitute(std::size_t x, int code) const;

  Layers layers_;
  Loss loss_;
  Patch& patch_;
  const ColorTable& table_;
  RowPlan plan_;
  RowErrors above_, errors_;
  StringSearch search_;
  std::unique_ptr<LzwEncoder> lzw_;
};

}  // namespace mode13::gif
