#include "output/gif/strip_painter.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"

namespace mode13::gif {

StripPainter::StripPainter(const Layers& layers, Loss loss, Patch& patch)
    : layers_(layers),
      loss_(loss),
      patch_(patch),
      table_(*patch.table),
      plan_(patch.rect.width),
      above_(patch.rect.width),
      errors_(patch.rect.width),
      search_(table_, loss) {
  if (loss.tolerance > 0 && loss.effort != Effort::kNone) {
    lzw_ = std::make_unique<LzwEncoder>(symbol_bits(table_.colors().size()), table_.transparent());
  }
}

void StripPainter::paint_row(int y) {
  const auto skip = [&](int count) {
    if (lzw_) lzw_->add_run(count);
  };
  patch_.walk_row(y, skip, [&](Extent span) { paint_span(y, span); });
  std::swap(above_, errors_);
  if (loss_.feedback > 0) errors_.clear();
  if (!patch_.clear_after) return;
  for (Pixel& pixel : layers_.canvas.row(y).subspan(patch_.rect.x, patch_.rect.width)) {
    pixel &= ~kAlphaMask;
  }
}

void StripPainter::paint_span(int y, Extent span) {
  const RowPixels row = layers_.row(y).part(span);
  const int column = span.begin - patch_.rect.x;
  aim_row(row, above_, column, loss_, plan_);
  table_.nearest().find(std::span(plan_.keys).first(row.width), plan_.symbols.data());
  color_row(table_.colors().data(), row.width, plan_);
  weigh_row(row, table_.transparent(), loss_, plan_);
  if (lzw_) {
    compress(row);
    color_row(table_.colors().data(), row.width, plan_);
  }
  settle_row(row, table_.transparent(), plan_, errors_, column);
  if (!patch_.strips.empty()) return;
  std::copy_n(plan_.symbols.begin(), row.width, &patch_.symbols.at(column, y - patch_.rect.y));
  if (patch_.is_plain_noise) return;
  // Where loss is allowed, the canvas now holds what was chosen, and there is no alternative.
  std::copy_n((loss_.tolerance > 0 ? plan_.symbols : plan_.alternatives).begin(), row.width,
              &patch_.alternatives.at(column, y - patch_.rect.y));
}

inline int StripPainter::substitute(std::size_t x, int code) const {
  if (plan_.alternatives[x] != plan_.symbols[x]) {
    if (const int other = lzw_->extension(code, plan_.alternatives[x])) return other;
  }
  if (plan_.budgets[x] < 0) return 0;
  // The distance above the code, so that one comparison finds both.
  constexpr int kCodeBits = LzwEncoder::kMaxCodeBits;
  auto best = static_cast<std::uint32_t>(plan_.budgets[x] + 1) << kCodeBits;
  lzw_->for_each_extension(code, [&](int other, Symbol symbol) {
    const Pixel color = table_.colors()[symbol];
    const std::uint32_t rank = color_distance(color, plan_.targets[x]) << kCodeBits | other;
    best = std::min(best, rank | (~color & 0x80000000));  // Transparency never wins.
  });
  return static_cast<int>(best % (1 << kCodeBits));
}

void StripPainter::compress(const RowPixels& row) {
  const std::span<Symbol> symbols = std::span(plan_.symbols).first(row.width);
  if (loss_.effort == Effort::kWholeStrings) return search_.compress(row, plan_, *lzw_);
  lzw_->add(symbols, [this](std::size_t x, int code) { return substitute(x, code); });
}

}  // namespace mode13::gif
