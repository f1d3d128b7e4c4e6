#include "output/gif/patch.hpp"

#include <algorithm>
#include <cstring>

#include "codec/gif/blocks.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13::gif {
namespace {

/// Repeats each of `from` `factor` times. It may write up to seven bytes more.
void widen_symbols(std::span<const Symbol> from, int factor, Symbol* to) {
  if (factor == 1) {
    std::ranges::copy(from, to);
    return;
  }
  for (const Symbol symbol : from) {
    const std::uint64_t eight = symbol * std::uint64_t{0x0101010101010101};
    for (int i = 0; i < factor; i += 8) std::memcpy(to + i, &eight, sizeof eight);
    to += factor;
  }
}

BitString compress_rows(const Patch& patch, Scale scale, int begin, int end) {
  const auto lzw = std::make_unique<LzwEncoder>(symbol_bits(patch.table->colors().size()),
                                                patch.table->transparent());
  std::vector<Symbol> symbols(patch.rect.width * scale.x + 8);
  std::vector<Symbol> alternatives(symbols.size());
  std::vector<Symbol> used(symbols.size());
  const auto alternative = [&](std::size_t x, int code) {
    return alternatives[x] == symbols[x] ? 0 : lzw->extension(code, alternatives[x]);
  };
  for (int y = begin; y < end; ++y) {
    const Extent extent = patch.extents[y];
    const int length = extent.size() * scale.x;
    widen_symbols(patch.symbols.row(y).first(extent.size()), scale.x, symbols.data());
    widen_symbols(patch.alternatives.row(y).first(extent.size()), scale.x, alternatives.data());
    for (int copy = 0; copy < scale.y; ++copy) {
      std::copy_n(symbols.begin(), length, used.begin());
      lzw->add_run(extent.begin * scale.x);
      lzw->add(std::span(used).first(length), alternative);
      lzw->add_run((patch.rect.width - extent.end) * scale.x);
    }
  }
  return lzw->finish(end == patch.rect.height);
}

}  // namespace

void encode_patch(Patch& patch, Scale scale, Bytes& out) {
  const Rect rect{patch.rect.x * scale.x, patch.rect.y * scale.y, patch.rect.width * scale.x,
                  patch.rect.height * scale.y};
  if (patch.strips.empty()) {
    // Each strip starts its dictionary anew, which flat pictures pay for, so only large ones split.
    constexpr int kPixelsPerStrip = 1 << 21;
    const int rows = ceil_div(kPixelsPerStrip / rect.width, scale.y);
    patch.strips.resize(ceil_div(patch.rect.height, rows));
    parallel_ranges(patch.rect.height, rows, [&](int begin, int end) {
      patch.strips[begin / rows] = compress_rows(patch, scale, begin, end);
    });
  }
  const ColorTable& table = *patch.table;
  out.clear();
  put_image(
      {rect, patch.delay, patch.clear_after, table.transparent(), table.colors(), table.global()},
      patch.strips, out);
}

}  // namespace mode13::gif
