#include <algorithm>
#include <array>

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

/// Lanes hold colours, and `count` is a whole number of vectors.
void search_for_many(const Pixel* palette, int size, const Pixel* colors, std::ptrdiff_t count,
                     std::uint8_t* indices) {
  // |c - e|^2 is |c|^2 - 2 c.e + |e|^2, and the first term is the same for every entry.
  struct Entry {
    std::int32_t r, g, b, constant;
  };
  std::array<Entry, kMaxPaletteColors> entries;
  Entry* end = entries.data();
  for (int i = 0; i < size; ++i) {
    const Color c = unpack(palette[i]);
    if (c.a != 0) *end++ = {c.r, c.g, c.b, color_distance(palette[i], 0) << 8 | i};
  }
  for (std::ptrdiff_t at = 0; at < count; at += kLanes) {
    const I32 sought = hn::BitCast(kI32, hn::LoadU(kU32, colors + at));
    const I32 r = (sought & i32(0xff)) * i32(-512);
    const I32 g = (hn::ShiftRight<8>(sought) & i32(0xff)) * i32(-512);
    const I32 b = (hn::ShiftRight<16>(sought) & i32(0xff)) * i32(-512);
    I32 best = i32(kWorstRank);
    for (const Entry& e : std::span(entries.data(), end)) {
      best = hn::Min(best, r * i32(e.r) + g * i32(e.g) + b * i32(e.b) + i32(e.constant));
    }
    store_indices(best & i32(0xff), indices + at);
  }
}

void search_colors(const Pixel* palette, int size, const Pixel* colors, std::ptrdiff_t count,
                   std::uint8_t* indices) {
  std::ptrdiff_t at = count / kLanes * kLanes;
  if (at > 0) search_for_many(palette, size, colors, at, indices);
  for (; at < count; ++at) indices[at] = search_for_one(palette, size, colors[at]);
}

/// A lattice along green and the other channels' differences from it. A picture's colours lie close
/// together there, so they share cache lines and seldom share slots. Black's slot is 0.
HWY_INLINE U32 slots_of(U32 colors) {
  constexpr std::uint32_t kRedStep = 71;
  constexpr std::uint32_t kBlueStep = 2243;
  const U32 green = hn::ShiftRight<8>(colors) & u32(0xff);
  const U32 red = (colors & u32(0xff)) - green;
  const U32 blue = (hn::ShiftRight<16>(colors) & u32(0xff)) - green;
  const U32 place = green + red * u32(kRedStep) + blue * u32(kBlueStep);
  // Coarse colours all end in the same two bits, which therefore go to the top.
  return (hn::ShiftRight<2>(place) ^ hn::ShiftLeft<14>(place)) & u32(NearestColor::kSlots - 1);
}

constexpr int kBatch = 512;

void recall_batch(std::span<const Pixel> palette, std::atomic<std::uint32_t>* memory,
                  const Pixel* colors, int count, std::uint8_t* indices) {
  HWY_ALIGN std::uint32_t slots[kBatch];
  HWY_ALIGN std::uint32_t entries[kBatch];
  for (int i = 0; i < count; i += kLanes) {
    hn::Store(slots_of(load(colors + i, count - i)), kU32, slots + i);
  }
  for (int first = 0; first < count; first += kLanes) {
    HWY_UNROLL(8)
    for (int i = first; i < first + kLanes; ++i) {
      entries[i] = memory[slots[i]].load(std::memory_order_relaxed);
    }
  }

  // What is not remembered is gathered, to be searched for a vector at a time.
  std::uint8_t answers[kBatch];
  int places[kBatch];
  int misses = 0;
  for (int first = 0; first < count; first += kLanes) {
    const U32 entry = hn::Load(kU32, entries + first);
    store_indices(hn::BitCast(kI32, entry & u32(0xff)), answers + first);
    const U32 sought = load(colors + first, count - first) & u32(~kAlphaMask);
    if (HWY_LIKELY(hn::AllTrue(kU32, hn::ShiftRight<8>(entry) == sought))) continue;
    for (int i = first; i < std::min(count, first + kLanes); ++i) {
      places[misses] = i;
      misses += static_cast<int>((entries[i] ^ colors[i] << 8) > 0xff);
    }
  }
  std::copy_n(answers, count, indices);
  if (misses == 0) return;

  for (int i = 0; i < misses; ++i) entries[i] = colors[places[i]];
  search_colors(palette.data(), static_cast<int>(palette.size()), entries, misses, answers);
  for (int i = 0; i < misses; ++i) {
    indices[places[i]] = answers[i];
    memory[slots[places[i]]].store(entries[i] << 8 | answers[i], std::memory_order_relaxed);
  }
}

void recall_colors(std::span<const Pixel> palette, std::atomic<std::uint32_t>* memory,
                   std::span<const Pixel> colors, std::uint8_t* indices) {
  for (std::size_t i = 0; i < colors.size(); i += kBatch) {
    const auto count = static_cast<int>(std::min<std::size_t>(kBatch, colors.size() - i));
    recall_batch(palette, memory, &colors[i], count, indices + i);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(search_colors);
HWY_EXPORT(recall_colors);

void search_palette(std::span<const Pixel> palette, std::span<const Pixel> colors,
                    std::uint8_t* indices) {
  HWY_DYNAMIC_DISPATCH(search_colors)
  (palette.data(), static_cast<int>(palette.size()), colors.data(), std::ssize(colors), indices);
}

NearestColor::NearestColor(std::vector<Pixel> palette)
    : palette_(std::move(palette)), slots_(kSlots) {
  // An empty slot reads as an answer for black, so black's must not be empty.
  const Pixel black = pack(kBlack);
  std::uint8_t index = 0;
  search_palette(palette_, {&black, 1}, &index);
  slots_[0] = index;
}

void NearestColor::find(std::span<const Pixel> colors, std::uint8_t* indices) const {
  constexpr std::size_t kQuickerToSearch = 6;
  if (palette_.size() <= kQuickerToSearch) return search_palette(palette_, colors, indices);
  HWY_DYNAMIC_DISPATCH(recall_colors)(palette_, slots_.data(), colors, indices);
}

}  // namespace mode13
#endif
