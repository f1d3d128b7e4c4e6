#include "output/gif/painting.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13::gif {

void Painting::prepare() {
  const ConstImageView source = plan.frame->image.view();
  layers_ = {source, plan.previous ? plan.previous->image.view() : plan.canvas, source,
             plan.next ? plan.next->image.view() : ConstImageView{}, plan.canvas};
  if (plan.ditherer) {
    dithered_ = plan.frame->image;
    plan.ditherer->apply(dithered_.view());
    layers_.goal = dithered_.view();
  }

  // Strips follow from the picture alone, so the bytes do not depend on the number of threads.
  int pixels = 0;
  for (const std::vector<Extent>& row : patch.spans) {
    for (const Extent span : row) pixels += span.size();
  }
  strip_rows_ = ceil_div(patch.rect.height, std::max(1, pixels / plan.pixels_per_strip));
  painters_.clear();
  painters_.resize(ceil_div(patch.rect.height, strip_rows_));

  // Lossy painting compresses as it goes, but enlarging needs the symbols and compresses anew.
  const bool lossy = plan.loss.tolerance > 0 && !plan.enlarged;
  patch.is_plain_noise = lossy && plan.loss.effort == Effort::kNone;
  const bool leaves_strips = lossy && !patch.is_plain_noise;
  patch.strips.assign(leaves_strips ? painters_.size() : 0, {});
  if (!leaves_strips) {
    patch.symbols.resize(patch.rect.size());
    patch.alternatives.resize(patch.rect.size());
  }
  if (patch.is_plain_noise)
    std::ranges::fill(patch.symbols.values(), static_cast<Symbol>(patch.table->transparent()));
}

void Painting::paint_rows(int top, int bottom) {
  const Rect rect = patch.rect;
  const int begin = std::max(top - rect.y, 0);
  const int end = std::min(bottom - rect.y, rect.height);
  if (begin >= end) return;
  const int first_strip = begin / strip_rows_;
  parallel_for(ceil_div(end, strip_rows_) - first_strip, [&](int i) {
    const int strip = first_strip + i;
    const int strip_end = std::min((strip + 1) * strip_rows_, rect.height);
    std::unique_ptr<StripPainter>& painter = painters_[strip];
    if (!painter) painter = std::make_unique<StripPainter>(layers_, plan.loss, patch);
    for (int y = std::max(begin, strip * strip_rows_); y < std::min(end, strip_end); ++y) {
      painter->paint_row(rect.y + y);
    }
    if (end < strip_end) return;
    if (!patch.strips.empty()) patch.strips[strip] = painter->finish(strip_end == rect.height);
    painter.reset();
  });
}

}  // namespace mode13::gif
