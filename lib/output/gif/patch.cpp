#include "output/gif/patch.hpp"

#include <algorithm>
#include <cstring>

#include "codec/gif/blocks.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13::gif {
namespace {

// Each strip starts its dictionary anew, which flat pictures pay for, so only large ones split.
constexpr int kPixelsPerPiece = 1 << 21;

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
  const auto alternative = [&](std::size_t x, int code) {
    return alternatives[x] == symbols[x] ? 0 : lzw->extension(code, alternatives[x]);
  };
  const auto skip = [&](int count) { lzw->add_run(count * scale.x); };
  for (int line = begin * scale.y; line < end * scale.y; ++line) {
    const int y = line / scale.y;
    patch.walk_row(patch.rect.y + y, skip, [&](Extent span) {
      const int x = span.begin - patch.rect.x;
      widen_symbols(patch.symbols.row(y).subspan(x, span.size()), scale.x, symbols.data());
      widen_symbols(patch.alternatives.row(y).subspan(x, span.size()), scale.x,
                    alternatives.data());
      const std::span<Symbol> used = std::span(symbols).first(span.size() * scale.x);
      if (patch.noisy && scale == Scale{}) return lzw->add_noisy(used, alternatives.data());
      lzw->add(used, alternative);
    });
  }
  return lzw->finish(end == patch.rect.height);
}

void compress_plain_noise(Patch& patch) {
  constexpr int kStrips = LzwEncoder::kInterleaved;
  const std::span<const Symbol> symbols = patch.symbols.values();
  const auto count = static_cast<int>(symbols.size());
  patch.strips.resize(ceil_div(count, kPixelsPerPiece) * kStrips);
  parallel_ranges(count, kPixelsPerPiece, [&](int begin, int end) {
    LzwEncoder::compress_noisy(
        symbols.subspan(begin, end - begin), symbol_bits(patch.table->colors().size()),
        end == count,
        std::span(patch.strips).subspan(begin / kPixelsPerPiece * kStrips).first<kStrips>());
  });
}

}  // namespace

void encode_patch(Patch& patch, Scale scale, Bytes& out) {
  const Rect rect{patch.rect.x * scale.x, patch.rect.y * scale.y, patch.rect.width * scale.x,
                  patch.rect.height * scale.y};
  if (patch.is_plain_noise) {
    compress_plain_noise(patch);
  } else if (patch.strips.empty()) {
    const int rows = ceil_div(kPixelsPerPiece / rect.width, scale.y);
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
