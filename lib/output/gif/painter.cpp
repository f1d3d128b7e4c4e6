#include "output/gif/painter.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"
#include "output/gif/string_search.hpp"

namespace mode13::gif {
namespace {

/// Paints consecutive rows of a patch.
class StripPainter {
 public:
  StripPainter(const Layers& layers, Loss loss, bool keep_symbols, Patch& patch)
      : layers_(layers),
        loss_(loss),
        keep_symbols_(keep_symbols),
        patch_(patch),
        table_(*patch.table),
        plan_(patch.rect.width),
        above_(patch.rect.width),
        errors_(patch.rect.width),
        search_(table_, loss.tolerance) {
    if (loss.tolerance > 0) {
      lzw_ =
          std::make_unique<LzwEncoder>(symbol_bits(table_.colors().size()), table_.transparent());
    }
  }

  void paint_row(int y) {
    const auto skip = [&](int count) {
      if (lzw_) lzw_->add_run(count);
    };
    patch_.walk_row(y, skip, [&](Extent span) { paint_span(y, span); });
    std::swap(above_, errors_);
    if (loss_.feedback > 0) errors_.clear();
  }

  BitString finish(bool last) { return lzw_->finish(last); }

 private:
  void paint_span(int y, Extent span) {
    const RowPixels row = layers_.row(y).part(span);
    const int column = span.begin - patch_.rect.x;
    aim_row(row, above_, column, loss_, plan_);
    table_.nearest().find(std::span(plan_.keys).first(row.width), plan_.symbols.data());
    weigh_row(row, table_.colors().data(), table_.transparent(), loss_, plan_);
    if (lzw_) compress(row);
    settle_row(row, table_.colors().data(), plan_, errors_, column);
    if (!keep_symbols_) return;
    // Once compression has chosen, there is no alternative.
    std::copy_n(plan_.symbols.begin(), row.width, &patch_.symbols.at(column, y - patch_.rect.y));
    std::copy_n((lzw_ ? plan_.symbols : plan_.alternatives).begin(), row.width,
                &patch_.alternatives.at(column, y - patch_.rect.y));
  }

  void compress(const RowPixels& row) {
    const std::span<Symbol> symbols = std::span(plan_.symbols).first(row.width);
    switch (loss_.effort) {
      case Effort::kKeepPixels: return lzw_->add_noisy(symbols, plan_.alternatives.data());
      case Effort::kNextPixel:
        return lzw_->add(symbols, [this](std::size_t x, int code) { return substitute(x, code); });
      case Effort::kWholeStrings: return search_.compress(row, plan_, *lzw_);
    }
  }

  /// The extension of the string `code` that is nearest to the target at `x` within budget, or 0.
  int substitute(std::size_t x, int code) const {
    if (plan_.alternatives[x] != plan_.symbols[x]) {
      if (const int other = lzw_->extension(code, plan_.alternatives[x])) return other;
    }
    if (plan_.budgets[x] < 0) return 0;
    // The distance above the code, so that one comparison finds both.
    constexpr int kCodeBits = 12;
    auto best = static_cast<std::uint32_t>(plan_.budgets[x] + 1) << kCodeBits;
    lzw_->for_each_extension(code, [&](int other, Symbol symbol) {
      const Pixel color = table_.colors()[symbol];
      const std::uint32_t rank = color_distance(color, plan_.targets[x]) << kCodeBits | other;
      best = std::min(best, rank | (~color & 0x80000000));  // Transparency never wins.
    });
    return static_cast<int>(best % (1 << kCodeBits));
  }

  const Layers& layers_;
  Loss loss_;
  bool keep_symbols_;
  Patch& patch_;
  const ColorTable& table_;
  RowPlan plan_;
  RowErrors above_, errors_;
  StringSearch search_;
  std::unique_ptr<LzwEncoder> lzw_;
};

/// Strips follow from the picture alone, so the bytes do not depend on the number of threads.
int rows_per_strip(const Patch& patch, Effort effort) {
  // Each starts its dictionary anew, which matters more where size was asked for.
  const int pixels_per_strip = effort == Effort::kWholeStrings ? 112'000 : 56'000;
  int pixels = 0;
  for (const std::vector<Extent>& row : patch.spans) {
    for (const Extent span : row) pixels += span.size();
  }
  return ceil_div(patch.rect.height, std::max(1, pixels / pixels_per_strip));
}

}  // namespace

void paint(const Layers& layers, Loss loss, bool enlarged, Patch& patch) {
  if (loss.effort == Effort::kWholeStrings) patch.table->find_neighbors();
  const int rows = rows_per_strip(patch, loss.effort);
  const bool leaves_strips = loss.tolerance > 0 && !enlarged;
  patch.strips.assign(leaves_strips ? ceil_div(patch.rect.height, rows) : 0, {});
  if (!leaves_strips) {
    patch.symbols.resize(patch.rect.size());
    patch.alternatives.resize(patch.rect.size());
  }
  parallel_ranges(patch.rect.height, rows, [&](int begin, int end) {
    StripPainter painter(layers, loss, !leaves_strips, patch);
    for (int y = begin; y < end; ++y) painter.paint_row(patch.rect.y + y);
    if (leaves_strips) patch.strips[begin / rows] = painter.finish(end == patch.rect.height);
  });
}

}  // namespace mode13::gif
