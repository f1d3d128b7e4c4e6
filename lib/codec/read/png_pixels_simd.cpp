#include "codec/read/png_pixels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/read/png_pixels_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// Each pixel waits for the one on its left, so a vector holds the channels of just one, and
/// what counts is the length of the chain from `left` to the result.
template <class Predict>
HWY_INLINE void unfilter_pixels(int pixel_bytes, const std::uint8_t* filtered,
                                const std::uint8_t* above, int count, std::uint8_t* to,
                                const Predict& predict) {
  const hn::Full128<std::int16_t> wide;
  const hn::Full128<std::uint8_t> halves;
  const hn::Full64<std::uint8_t> bytes;
  auto left = hn::Zero(wide);
  auto corner = hn::Zero(wide);
  for (int i = 0; i < count; i += pixel_bytes) {
    const auto up = hn::PromoteTo(wide, hn::LoadU(bytes, above + i));
    const auto difference = hn::PromoteTo(wide, hn::LoadU(bytes, filtered + i));
    // Adding as bytes wraps, and leaves the high halves zero.
    left = hn::BitCast(
        wide, hn::BitCast(halves, predict(left, up, corner)) + hn::BitCast(halves, difference));
    corner = up;
    hn::StoreU(hn::DemoteTo(bytes, left), bytes, to + i);
  }
}

void unfilter_bytes(PngFilter filter, int pixel_bytes, const std::uint8_t* filtered,
                    const std::uint8_t* above, int count, std::uint8_t* to) {
  using Channels16 = hn::Vec128<std::int16_t>;
  const auto run = [&](const auto& predict) HWY_ATTR {
    unfilter_pixels(pixel_bytes, filtered, above, count, to, predict);
  };
  switch (filter) {
    case PngFilter::kNone: std::memcpy(to, filtered, count); return;
    case PngFilter::kUp:
      for (int i = 0; i < count; i += kLanes * 4) {
        hn::StoreU(hn::LoadU(kU8, filtered + i) + hn::LoadU(kU8, above + i), kU8, to + i);
      }
      return;
    case PngFilter::kSub:
      return run([](Channels16 left, Channels16, Channels16) HWY_ATTR { return left; });
    case PngFilter::kAverage:
      return run([](Channels16 left, Channels16 up, Channels16)
                     HWY_ATTR { return hn::ShiftRight<1>(left + up); });
    case PngFilter::kPaeth:
      // The corner wins only in the middle third between the other two; else the farther does.
      return run([](Channels16 left, Channels16 up, Channels16 corner) HWY_ATTR {
        const Channels16 pivot = corner + corner + corner - up - left;
        const Channels16 low = hn::Min(left, up);
        const Channels16 high = hn::Max(left, up);
        return hn::IfThenElse(pivot > low, hn::IfThenElse(pivot < high, corner, low), high);
      });
  }
}

void expand_rgb_run(const std::uint8_t* from, int count, Pixel* to) {
  const hn::Full128<std::uint8_t> bytes;
  const hn::Full128<Pixel> pixels;
  static constexpr std::uint8_t kSources[16] = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
  const auto sources = hn::LoadU(bytes, kSources);
  int x = 0;
  for (; x + 4 <= count; x += 4) {
    const auto spread = hn::TableLookupBytes(hn::LoadU(bytes, from + 3 * x), sources);
    hn::StoreU(hn::BitCast(pixels, spread) | hn::Set(pixels, kAlphaMask), pixels, to + x);
  }
  for (; x < count; ++x) to[x] = pack({from[3 * x], from[3 * x + 1], from[3 * x + 2]});
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(unfilter_bytes);
HWY_EXPORT(expand_rgb_run);

void unfilter_row(PngFilter filter, int pixel_bytes, const std::uint8_t* filtered,
                  const std::uint8_t* above, int count, std::uint8_t* to) {
  HWY_DYNAMIC_DISPATCH(unfilter_bytes)(filter, pixel_bytes, filtered, above, count, to);
}

void expand_rgb(const std::uint8_t* from, std::span<Pixel> to) {
  HWY_DYNAMIC_DISPATCH(expand_rgb_run)(from, static_cast<int>(to.size()), to.data());
}

}  // namespace mode13
#endif
