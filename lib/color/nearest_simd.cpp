#include <algorithm>

#include "color/nearest.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/nearest_simd.cpp"
#include <hwy/foreach_target.h>

#include "color/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// The distance above the index, so that the least is the nearest and the first of equals.
HWY_INLINE I32 rank(U32 colors, U32 entries, I32 indices) {
  return hn::ShiftLeft<8>(color_distances(colors, entries)) | indices;
}

constexpr std::int32_t kWorstRank = 0x7fffff00;

/// Lanes hold entries: best for a few colours.
std::uint8_t search_for_one(const Pixel* palette, int size, Pixel color) {
  I32 best = i32(kWorstRank);
  I32 indices = hn::Iota(kI32, 0);
  for (int i = 0; i < size; i += kLanes, indices += i32(kLanes)) {
    const U32 entries = load(palette + i, size - i);
    best = hn::IfThenElse(hn::RebindMask(kI32, is_transparent(entries)), best,
                          hn::Min(best, rank(u32(color), entries, indices)));
  }
  return static_cast<std::uint8_t>(hn::GetLane(hn::MinOfLanes(kI32, best)));
}

void search_colors(const Pixel* palette, int size, const Pixel* colors, std::ptrdiff_t count,
                   std::uint8_t* indices) {
  std::ptrdiff_t at = 0;
  for (; at + kLanes <= count; at += kLanes) {
    const U32 sought = hn::LoadU(kU32, colors + at);
    I32 best = i32(kWorstRank);
    I32 index = i32(0);
    for (int i = 0; i < size; ++i, index += i32(1)) {
      if ((palette[i] & kAlphaMask) != 0)
        best = hn::Min(best, rank(sought, u32(palette[i]), index));
    }
    store_indices(best & i32(0xff), indices + at);
  }
  for (; at < count; ++at) indices[at] = search_for_one(palette, size, colors[at]);
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(search_colors);

void search_palette(std::span<const Pixel> palette, std::span<const Pixel> colors,
                    std::uint8_t* indices) {
  HWY_DYNAMIC_DISPATCH(search_colors)
  (palette.data(), static_cast<int>(palette.size()), colors.data(), std::ssize(colors), indices);
}

}  // namespace mode13
#endif
