#include <array>

#include "codec/png/png_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/png/png_rows_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

constexpr int kBytes = kLanes * 4;

void collect_colors(ConstImageView pixels, std::vector<Pixel>& colors) {
  constexpr int kSlotBits = 12;
  // The first colour marks the free slots of the set, so it is found in any of them.
  const Pixel first = pixels.at(0, 0);
  std::array<Pixel, 1 << kSlotBits> set;
  set.fill(first);
  colors = {first};
  const auto add = [&](Pixel color) {
    for (std::uint32_t slot = color * 0x9e3779b1 >> (32 - kSlotBits); set[slot] != color;) {
      if (set[slot] != first) {
        slot = (slot + 1) % set.size();
        continue;
      }
      set[slot] = color;
      colors.push_back(color);
    }
  };
  for (int y = 0; y < pixels.height; ++y) {
    const Pixel* row = pixels.row(y).data();
    for (int x = 0; x < pixels.width; x += kLanes) {
      const int count = std::min(kLanes, pixels.width - x);
      if (y > 0 && count == kLanes &&
          hn::AllTrue(kU32, hn::LoadU(kU32, row + x) == hn::LoadU(kU32, row + x - pixels.stride))) {
        continue;
      }
      for (int i = 0; i < count; ++i) add(row[x + i]);
      if (colors.size() > ColorSurvey::kMaxColors) return colors.clear();
    }
  }
}

void pack_rgb_run(const Pixel* pixels, int count, std::uint8_t* to) {
  static constexpr std::uint8_t kDropAlpha[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
  static constexpr std::int32_t kCloseGaps[16] = {
      0, 1, 2, kLanes > 4 ? 4 : 0, 5, 6, kLanes > 8 ? 8 : 0, kLanes > 8 ? 9 : 0, 10, 12, 13, 14};
  const U8 drop_alpha = hn::LoadDup128(kU8, kDropAlpha);
  const auto close_gaps = hn::SetTableIndices(kU32, kCloseGaps);
  for (int x = 0; x < count; x += kLanes) {
    const U8 blocks =
        hn::TableLookupBytes(hn::BitCast(kU8, load(pixels + x, count - x)), drop_alpha);
    hn::StoreU(hn::BitCast(kU8, hn::TableLookupLanes(hn::BitCast(kU32, blocks), close_gaps)), kU8,
               to + 3 * x);
  }
}

void pack_indices_run(const Pixel* pixels, int count, const PerfectHash& hash, std::uint8_t* to) {
  const std::uint8_t* indices = hash.indices.data();
  const std::uint32_t multiplier = hash.multiplier;
  const auto index_at = [&](int x) {
    return indices[pixels[x] * multiplier >> PerfectHash::kShift];
  };
  constexpr int kStep = 2 * kLanes;
  int x = 0;
  for (; x + kStep <= count; x += kStep) {
    const U32 first = u32(pixels[x]);
    const U32 changes =
        (hn::LoadU(kU32, pixels + x) ^ first) | (hn::LoadU(kU32, pixels + x + kLanes) ^ first);
    if (hn::AllTrue(kU32, changes == u32(0))) {
      std::memset(to + x, index_at(x), kStep);
    } else {
      for (int i = 0; i < kStep; ++i) to[x + i] = index_at(x + i);
    }
  }
  for (; x < count; ++x) to[x] = index_at(x);
}

void narrow_indices_run(std::uint8_t* indices, int count, int depth) {
  // Each pass joins neighbours, the first of them in the high bits.
  for (; depth < 8; depth *= 2, count = (count + 1) / 2) {
    indices[count] = 0;
    for (int i = 0; i < count; i += kBytes) {
      const U16 pairs = hn::BitCast(kU16, hn::LoadU(kU8, indices + i));
      const U8 joined =
          hn::BitCast(kU8, hn::ShiftLeftSame(pairs, depth) | hn::ShiftRight<8>(pairs));
      hn::StoreU(hn::LowerHalf(hn::ConcatEven(kU8, joined, joined)), hn::Half<decltype(kU8)>(),
                 indices + i / 2);
    }
  }
}

/// Paeth's choice without leaving 8 bits. With the neighbours as `low` and `high`, it is `high`
/// while the corner is in the lower third between them or under it, and `low` in the upper.
HWY_INLINE U8 paeth(U8 left, U8 up, U8 corner) {
  const U8 low = hn::Min(left, up);
  const U8 high = hn::Max(left, up);
  const U8 over_low = hn::SaturatedSub(corner, low);
  const U8 under_high = hn::SaturatedSub(high, corner);
  const auto at_most_half = [](U8 part, U8 whole) HWY_ATTR {
    return hn::Min(part, hn::SaturatedSub(whole, part)) == part;
  };
  return hn::IfThenElse(at_most_half(over_low, under_high), high,
                        hn::IfThenElse(at_most_half(under_high, over_low), low, corner));
}

template <class Predict>
HWY_INLINE void subtract_predictions(RowPair rows, std::uint8_t* to, const Predict& predict) {
  for (int i = 0; i < rows.count; i += kBytes) {
    const U8 prediction =
        predict(hn::LoadU(kU8, rows.row + i - rows.pixel_bytes), hn::LoadU(kU8, rows.above + i),
                hn::LoadU(kU8, rows.above + i - rows.pixel_bytes));
    hn::StoreU(hn::LoadU(kU8, rows.row + i) - prediction, kU8, to + i);
  }
}

void filter_bytes(PngFilter filter, const RowPair& rows, std::uint8_t* to) {
  switch (filter) {
    case PngFilter::kNone: std::memcpy(to, rows.row, rows.count); return;
    case PngFilter::kSub:
      return subtract_predictions(rows, to, [](U8 left, U8, U8) HWY_ATTR { return left; });
    case PngFilter::kUp:
      return subtract_predictions(rows, to, [](U8, U8 up, U8) HWY_ATTR { return up; });
    case PngFilter::kAverage:
      return subtract_predictions(rows, to, [](U8 left, U8 up, U8) HWY_ATTR {
        return hn::AverageRound(left, up) - ((left ^ up) & hn::Set(kU8, 1));
      });
    case PngFilter::kPaeth:
      return subtract_predictions(
          rows, to, [](U8 left, U8 up, U8 corner) HWY_ATTR { return paeth(left, up, corner); });
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(collect_colors);
HWY_EXPORT(pack_rgb_run);
HWY_EXPORT(pack_indices_run);
HWY_EXPORT(narrow_indices_run);
HWY_EXPORT(filter_bytes);

std::vector<Pixel> find_few_colors(ConstImageView pixels) {
  std::vector<Pixel> colors;
  HWY_DYNAMIC_DISPATCH(collect_colors)(pixels, colors);
  return colors;
}

void pack_rgb(std::span<const Pixel> pixels, std::uint8_t* to) {
  HWY_DYNAMIC_DISPATCH(pack_rgb_run)(pixels.data(), static_cast<int>(pixels.size()), to);
}

void pack_indices(std::span<const Pixel> pixels, const PerfectHash& hash, std::uint8_t* to) {
  HWY_DYNAMIC_DISPATCH(pack_indices_run)(pixels.data(), static_cast<int>(pixels.size()), hash, to);
}

void narrow_indices(std::uint8_t* indices, int count, int depth) {
  HWY_DYNAMIC_DISPATCH(narrow_indices_run)(indices, count, depth);
}

void filter_row(PngFilter filter, const RowPair& rows, std::uint8_t* to) {
  HWY_DYNAMIC_DISPATCH(filter_bytes)(filter, rows, to);
}

}  // namespace mode13
#endif
