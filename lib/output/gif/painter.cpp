#include "output/gif/painter.hpp"

#include <algorithm>
#include <cstring>

#include "codec/gif/blocks.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13::gif {
namespace {

/// Paints consecutive rows of a patch.
class StripPainter {
 public:
  StripPainter(const Layers& layers, Loss loss, Patch& patch)
      : layers_(layers), loss_(loss), patch_(patch), table_(*patch.table), plan_(patch.rect.width) {
    if (loss.tolerance > 0) {
      lzw_ =
          std::make_unique<LzwEncoder>(symbol_bits(table_.colors().size()), table_.transparent());
    }
  }

  void paint_row(int y) {
    const Extent extent = patch_.extents[y];
    const RowPixels row = layers_.row(patch_.rect.y + y)
                              .part({patch_.rect.x + extent.begin, patch_.rect.x + extent.end});
    aim_row(row, extent.begin, loss_, plan_);
    table_.nearest().find(std::span(plan_.keys).first(row.width), plan_.symbols.data());
    weigh_row(row, table_.colors().data(), table_.transparent(), loss_, plan_);
    prefer_transparent_runs(row.width);
    if (lzw_) {
      lzw_->add_run(extent.begin);
      compress(row);
      lzw_->add_run(patch_.rect.width - extent.end);
    }
    std::ranges::fill(plan_.errors_rb, 0);
    std::ranges::fill(plan_.errors_g, 0);
    settle_row(row, extent.begin, table_.colors().data(), plan_);
  }

  /// Leaves the last row's choices in the patch. Once compression has chosen, there is but one.
  void keep_row(int y) const {
    const int width = patch_.extents[y].size();
    std::copy_n(plan_.symbols.begin(), width, patch_.symbols.row(y).begin());
    std::copy_n((lzw_ ? plan_.symbols : plan_.alternatives).begin(), width,
                patch_.alternatives.row(y).begin());
  }

  BitString finish(bool last) { return lzw_->finish(last); }

 private:
  /// A long stretch that may stay is cheapest left transparent; a short one would only break up
  /// the colours around it.
  void prefer_transparent_runs(int width) {
    if (table_.transparent() == kNoSymbol) return;
    constexpr int shortest = 8;
    Symbol* symbols = plan_.symbols.data();
    Symbol* alternatives = plan_.alternatives.data();
    const auto transparent = static_cast<Symbol>(table_.transparent());
    int run = 0;
    for (int x = 0; x <= width; ++x) {
      if (x < width && alternatives[x] == transparent) {
        ++run;
        continue;
      }
      if (run >= shortest) std::swap_ranges(symbols + x - run, symbols + x, alternatives + x - run);
      run = 0;
    }
  }

  void compress(const RowPixels& row) {
    const LzwEncoder& lzw = *lzw_;
    const Pixel* colors = table_.colors().data();
    const Symbol* symbols = plan_.symbols.data();
    const Symbol* alternatives = plan_.alternatives.data();
    const Pixel* targets = plan_.targets.data();
    const std::int32_t* budgets = plan_.budgets.data();
    lzw_->add(std::span(plan_.symbols).first(row.width), [&](std::size_t x, int code) {
      if (alternatives[x] != symbols[x]) {
        if (const int other = lzw.extension(code, alternatives[x])) return other;
      }
      int best = 0;
      int least = budgets[x] + 1;
      if (least == 0) return best;
      lzw.for_each_extension(code, [&](int other, Symbol symbol) {
        const int distance = color_distance(colors[symbol], targets[x]);
        if (distance < least && colors[symbol] != kClear) {
          least = distance;
          best = other;
        }
      });
      return best;
    });
  }

  const Layers& layers_;
  Loss loss_;
  Patch& patch_;
  const ColorTable& table_;
  RowPlan plan_;
  std::unique_ptr<LzwEncoder> lzw_;
};

/// Strips follow from the picture alone, so the bytes do not depend on the number of threads.
int rows_per_strip(const Patch& patch) {
  constexpr int kPixelsPerStrip = 56000;
  int pixels = 0;
  for (const Extent extent : patch.extents) pixels += extent.size();
  return ceil_div(patch.rect.height, std::max(1, pixels / kPixelsPerStrip));
}

}  // namespace

void paint(const Layers& layers, Loss loss, bool enlarged, Patch& patch) {
  const int rows = rows_per_strip(patch);
  const bool leaves_strips = loss.tolerance > 0 && !enlarged;
  patch.strips.assign(leaves_strips ? ceil_div(patch.rect.height, rows) : 0, {});
  if (!leaves_strips) {
    patch.symbols.resize(patch.rect.size());
    patch.alternatives.resize(patch.rect.size());
  }
  parallel_ranges(patch.rect.height, rows, [&](int begin, int end) {
    StripPainter painter(layers, loss, patch);
    for (int y = begin; y < end; ++y) {
      painter.paint_row(y);
      if (!leaves_strips) painter.keep_row(y);
    }
    if (leaves_strips) patch.strips[begin / rows] = painter.finish(end == patch.rect.height);
  });
}

}  // namespace mode13::gif
