#include <algorithm>
#include <array>

#include "color/nearest.hpp"
#include "color/survey.hpp"
#include "core/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/survey_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// Calls `visit(pixel)` in reading order until it returns false, for every pixel that
/// `known(pixels)` does not vouch for and perhaps for others. Repeats of the row above are skipped.
template <class Known, class Visit>
HWY_INLINE bool visit_news(ConstImageView image, const Known& known, const Visit& visit) {
  for (int y = 0; y < image.height; ++y) {
    const Pixel* row = image.row(y).data();
    int x = 0;
    for (; y > 0 && x + kLanes <= image.width; x += kLanes) {
      const U32 pixels = hn::LoadU(kU32, row + x);
      if (hn::AllTrue(kU32, pixels == hn::LoadU(kU32, row + x - image.stride))) continue;
      if (known(pixels)) continue;
      for (int i = 0; i < kLanes; ++i) {
        if (!visit(row[x + i])) return false;
      }
    }
    for (; x < image.width; ++x) {
      if (!visit(row[x])) return false;
    }
  }
  return true;
}

bool list_distinct(ConstImageView image, int limit, std::vector<Pixel>& colors) {
  constexpr int kSlotBits = 12;
  constexpr std::uint32_t kMultiplier = 0x9e3779b1;
  // Every slot starts as the first pixel, so that none need be marked empty.
  const Pixel first = image.at(0, 0);
  std::array<Pixel, 1 << kSlotBits> slots;
  slots.fill(first);
  colors = {first};
  const auto known = [&](U32 pixels) HWY_ATTR {
    const U32 places = hn::ShiftRight<32 - kSlotBits>(pixels * u32(kMultiplier));
    return hn::AllTrue(kU32,
                       pixels == hn::GatherIndex(kU32, slots.data(), hn::BitCast(kI32, places)));
  };
  return visit_news(image, known, [&](Pixel pixel) {
    std::size_t place = pixel * kMultiplier >> (32 - kSlotBits);
    while (slots[place] != pixel && slots[place] != first) place = (place + 1) % slots.size();
    if (slots[place] == pixel || pixel == first) return true;
    slots[place] = pixel;
    colors.push_back(pixel);
    return std::ssize(colors) <= limit;
  });
}

void list_range(ConstImageView image, std::vector<Pixel>& colors) {
  // The product gathers the top four bits of red, green and blue into the top twelve.
  constexpr std::uint32_t kCubeMask = 0xf0f0f0;
  constexpr std::uint32_t kMultiplier = 1 << 24 | 1 << 12 | 1;
  constexpr std::uint32_t kNoCube = 1 << 12;
  std::array<std::uint8_t, kNoCube + 1> seen{};
  seen[kNoCube] = 1;
  const auto known = [&](U32 pixels) HWY_ATTR {
    const U32 cubes = hn::ShiftRight<20>((pixels & u32(kCubeMask)) * u32(kMultiplier));
    HWY_ALIGN std::uint32_t lanes[kLanes];
    hn::Store(hn::IfThenElse(is_transparent(pixels), u32(kNoCube), cubes), kU32, lanes);
    // Plain loads outrun a gather, and `volatile` keeps them from becoming slow lane extractions.
    std::uint8_t all = 1;
    for (const volatile std::uint32_t& cube : lanes) all &= seen[cube];
    return all != 0;
  };
  visit_news(image, known, [&](Pixel pixel) {
    std::uint8_t& cube = seen[(pixel & kCubeMask) * kMultiplier >> 20];
    if (cube != 0 || (pixel & kAlphaMask) == 0) return true;
    cube = 1;
    colors.push_back(pixel | kAlphaMask);
    return true;
  });
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(list_distinct);
HWY_EXPORT(list_range);

std::optional<std::vector<Pixel>> distinct_colors(ConstImageView image, int limit) {
  std::vector<Pixel> colors;
  if (!HWY_DYNAMIC_DISPATCH(list_distinct)(image, limit, colors)) return {};
  return colors;
}

std::vector<Pixel> color_range(ConstImageView image) {
  std::vector<Pixel> colors;
  HWY_DYNAMIC_DISPATCH(list_range)(image, colors);
  return colors;
}

std::vector<Pixel> typical_colors(ConstImageView image, int count, int seed,
                                  std::optional<ConstImageView> except) {
  // A random place in each stretch: a fixed one could fall in step with a pattern.
  const auto area = static_cast<std::uint32_t>(image.size().area());
  const auto width = static_cast<std::uint32_t>(image.width);
  const std::uint32_t stretch = std::max(1U, area / count);
  Random random(seed, "typical colours");
  std::vector<Pixel> colors;
  colors.reserve(area / stretch);
  for (std::uint32_t begin = 0; begin + stretch <= area; begin += stretch) {
    const auto place = static_cast<std::uint32_t>(begin + ((random.next() >> 32) * stretch >> 32));
    const auto x = static_cast<int>(place % width);
    const auto y = static_cast<int>(place / width);
    const Pixel pixel = image.at(x, y);
    if ((pixel & kAlphaMask) != 0 && !(except && except->at(x, y) == pixel)) {
      colors.push_back(pixel | kAlphaMask);
    }
  }
  return colors;
}

double share_of_edges(ConstImageView image) {
  constexpr int kPlaces = 512;
  constexpr int kVisible = 12;
  Random random(0, "edges");
  int edges = 0;
  for (int i = 0; i < kPlaces && image.width > 1; ++i) {
    const Pixel* row = image.row(i * image.height / kPlaces).data();
    const int x = random.below(image.width - 1);
    edges += static_cast<int>(color_distance(row[x], row[x + 1]) > kVisible);
  }
  return static_cast<double>(edges) / kPlaces;
}

void ColorSample::add(const ColorSample& other) {
  typical.insert(typical.end(), other.typical.begin(), other.typical.end());
  range.insert(range.end(), other.range.begin(), other.range.end());
}

}  // namespace mode13
#endif
