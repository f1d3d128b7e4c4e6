#include "core/parallel.hpp"
#include "golden/difference.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/difference_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// For each pixel, the largest difference in any channel.
HWY_INLINE I32 channel_distance(U32 a, U32 b, Tolerance tolerance) {
  const U8 first = hn::BitCast(kU8, a);
  const U8 second = hn::BitCast(kU8, b);
  U8 gaps = hn::Max(first, second) - hn::Min(first, second);
  gaps = hn::Max(gaps, hn::BitCast(kU8, hn::ShiftRight<16>(hn::BitCast(kU32, gaps))));
  gaps = hn::Max(gaps, hn::BitCast(kU8, hn::ShiftRight<8>(hn::BitCast(kU32, gaps))));
  const U32 largest = hn::BitCast(kU32, gaps) & u32(0xff);
  return hn::BitCast(kI32, tolerance.ignores_invisible
                               ? hn::IfThenZeroElse(is_transparent(a | b), largest)
                               : largest);
}

PixelDifference measure_row(const Pixel* a, const Pixel* b, int count, Tolerance tolerance) {
  I32 beyond = i32(0);
  I32 largest = i32(0);
  for (int i = 0; i < count; i += kLanes) {
    const I32 gap = channel_distance(load(a + i, count - i), load(b + i, count - i), tolerance);
    beyond -= hn::VecFromMask(kI32, gap > i32(tolerance.levels));
    largest = hn::Max(largest, gap);
  }
  return {hn::GetLane(hn::SumOfLanes(kI32, beyond)), hn::GetLane(hn::MaxOfLanes(kI32, largest))};
}

void paint_row(const Pixel* a, const Pixel* b, int count, Tolerance tolerance, Pixel* to) {
  for (int i = 0; i < count; i += kLanes) {
    const U32 second = load(b + i, count - i);
    const I32 gap = channel_distance(load(a + i, count - i), second, tolerance);
    const Channels c = to_channels(second);
    const F32 grey = (c.r + c.g + c.g + c.b) * c.a * f32(0.4F / (4 * 255)) + f32(16);
    U32 painted = to_pixels({grey, grey, grey, f32(255)});
    painted = hn::IfThenElse(hn::RebindMask(kU32, gap > i32(0)), u32(kToleratedPixel), painted);
    painted = hn::IfThenElse(hn::RebindMask(kU32, gap > i32(tolerance.levels)),
                             u32(kDifferentPixel), painted);
    store(painted, to + i, count - i);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(measure_row);
HWY_EXPORT(paint_row);

constexpr int kComparedRowsPerTask = 256;

PixelDifference measure_difference(ConstImageView a, ConstImageView b, Tolerance tolerance) {
  std::vector<PixelDifference> parts(a.height / kComparedRowsPerTask + 1);
  parallel_ranges(a.height, kComparedRowsPerTask, [&](int begin, int end) {
    PixelDifference part;
    for (int y = begin; y < end; ++y) {
      part.add(
          HWY_DYNAMIC_DISPATCH(measure_row)(a.row(y).data(), b.row(y).data(), a.width, tolerance));
    }
    parts[begin / kComparedRowsPerTask] = part;
  });
  PixelDifference whole;
  for (const PixelDifference& part : parts) whole.add(part);
  return whole;
}

void paint_difference(ConstImageView a, ConstImageView b, Tolerance tolerance, ImageView to) {
  parallel_ranges(a.height, kComparedRowsPerTask, [&](int begin, int end) {
    const auto paint = HWY_DYNAMIC_DISPATCH(paint_row);
    for (int y = begin; y < end; ++y) {
      paint(a.row(y).data(), b.row(y).data(), a.width, tolerance, to.row(y).data());
    }
  });
}

}  // namespace mode13
#endif
