#include "output/gif/screen.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"
#include "output/gif/quality.hpp"

namespace mode13::gif {
namespace {

int rows_per_task(Size size) { return ceil_div(1 << 18, size.width); }

/// Grows `rect` to hold `extent` of row `y`.
void include(Rect& rect, Extent extent, int y) {
  if (extent.size() == 0) return;
  if (rect.empty()) rect = {extent.begin, y, extent.size(), 1};
  const int left = std::min(rect.x, extent.begin);
  const int top = std::min(rect.y, y);
  rect = {left, top, std::max(rect.x + rect.width, extent.end) - left,
          std::max(rect.y + rect.height, y + 1) - top};
}

}  // namespace

Screen::Screen(const Source& source, const GifOptions& options)
    : options_(options),
      enlarged_(source.animation().info().scale != Scale{}),
      tables_(source, options),
      canvas_(source.animation().info().drawn_size, kClear) {}

void Screen::show(const SourceFrame* previous, const SourceFrame& frame, const SourceFrame* next,
                  Patch& patch) {
  const bool exact = tables_.can_hold(frame);
  Loss loss = exact_loss(options_);
  // Measured against the canvas, every pixel that is not yet right is painted again. An exact
  // frame needs that, and so does a limit on colours when their table changes.
  const bool repaint = exact ? loss.tolerance == 0 : was_exact_ && options_.colors < kMaxColors;
  const ConstImageView source = frame.image.view();
  const Image& reference = repaint || previous == nullptr ? canvas_ : previous->image;
  Layers layers{source, reference.view(), source, canvas_.view()};

  // Decoders differ on what lies outside the first image, so it covers everything.
  const int pixels = outline(layers, previous == nullptr, next, patch);
  if (exact) {
    patch.table = tables_.exact_for(frame, patch.rect);
  } else {
    loss = choose_fitted_table(layers, frame, pixels, patch);
  }
  if (!exact && options_.dither) layers.goal = dithered(frame.image, patch.table, *options_.dither);
  if (patch.table->transparent() == kNoSymbol) {
    const Rect rect = patch.rect;
    std::fill_n(&patch.spans[rect.y], rect.height,
                std::vector<Extent>{{rect.x, rect.x + rect.width}});
  }
  patch.noisy = frame.noisy;
  paint(layers, loss, enlarged_, patch);
  cleared_ = patch.clear_after ? patch.rect : Rect{};
  clear(cleared_);
  was_exact_ = exact;
  ++shown_;
}

int Screen::outline(const Layers& layers, bool whole, const SourceFrame* next, Patch& patch) const {
  const Size size = canvas_.size();
  std::vector<RowChange> changes(size.height);
  std::vector<Extent> vanishing(size.height);
  patch.spans.resize(size.height);
  parallel_ranges(size.height, rows_per_task(size), [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      changes[y] = find_changes(layers.row(y), patch.spans[y]);
      if (next && next->has_clear)
        vanishing[y] = find_vanishing(layers.source.row(y), next->image.row(y));
    }
  });
  Rect rect = whole ? Rect{0, 0, size.width, size.height} : Rect{};
  int pixels = 0;
  patch.clear_after = false;
  for (int y = 0; y < size.height; ++y) {
    include(rect, changes[y].extent, y);
    include(rect, vanishing[y], y);
    pixels += changes[y].pixels;
    patch.clear_after |= vanishing[y].size() > 0;
  }
  patch.rect = rect.empty() ? Rect{0, 0, 1, 1} : rect;
  for (std::vector<Extent>& row : patch.spans) {
    if (row.empty()) continue;
    row.front().begin = std::max(row.front().begin, rect.x);
    row.back().end = std::min(row.back().end, rect.x + rect.width);
  }
  return pixels;
}

Loss Screen::choose_fitted_table(const Layers& layers, const SourceFrame& frame, int pixels,
                                 Patch& patch) {
  // Unchanged pixels stay as they are, so the sample leaves them out.
  const auto sample_of = [&](int wanted) {
    const double share = std::max(pixels, 1) / static_cast<double>(patch.rect.size().area());
    const auto places = static_cast<int>(wanted / std::max(share, 1.0 / 16));
    const ConstImageView except = layers.reference.crop(patch.rect);
    return ColorSample{typical_colors(layers.source.crop(patch.rect), places, shown_, except),
                       frame.range};
  };
  const auto [table, error] =
      tables_.fitted_for({sample_of, std::max(pixels, 1), frame.noisy, colors_to_restore(layers)});
  patch.table = table;
  return fitted_loss(options_, error, frame.noisy);
}

std::vector<Pixel> Screen::colors_to_restore(const Layers& layers) {
  if (cleared_.empty()) return {};
  scratch_.resize(cleared_.size());
  for (int y = 0; y < cleared_.height; ++y) {
    const RowPixels row =
        layers.row(cleared_.y + y).part({cleared_.x, cleared_.x + cleared_.width});
    Pixel* restored = scratch_.row(y).data();
    for (int x = 0; x < row.width; ++x) {
      const Pixel shown = row.canvas[x] | kAlphaMask;
      restored[x] =
          (row.source[x] == row.reference[x] ? row.source[x] : kClear) == kClear ? kClear : shown;
    }
  }
  return distinct_colors(scratch_.view(), kMaxColors).value_or(std::vector<Pixel>{});
}

ConstImageView Screen::dithered(const Image& image, const SharedTable& table, Dither dither) {
  if (!ditherer_ || table != ditherer_table_)
    ditherer_ = std::make_unique<Ditherer>(table->colors(), dither);
  ditherer_table_ = table;
  scratch_ = image;
  ditherer_->apply(scratch_.view());
  return scratch_.view();
}

void Screen::clear(Rect rect) {
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (Pixel& pixel : canvas_.row(y).subspan(rect.x, rect.width)) pixel &= ~kAlphaMask;
  }
}

}  // namespace mode13::gif
