// What every vector kernel shares. Highway compiles a `*_simd.cpp` file once for each target,
// and this guard lets the header in again each time.
//
// For the same pixels on every target, a lane's result may depend on that lane alone, and no
// kernel uses MulAdd, an approximate reciprocal or a float sum across lanes. NaN must not reach
// Min, Max or a conversion to integer.
#if defined(MODE13_CORE_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_CORE_SIMD_INL
#undef MODE13_CORE_SIMD_INL
#else
#define MODE13_CORE_SIMD_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "mode13/color.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kF32;
inline constexpr hn::ScalableTag<std::int32_t> kI32;
inline constexpr hn::ScalableTag<std::uint32_t> kU32;
inline constexpr hn::ScalableTag<std::int16_t> kI16;
inline constexpr hn::ScalableTag<std::uint16_t> kU16;
inline constexpr hn::ScalableTag<std::uint8_t> kU8;

using F32 = hn::Vec<hn::ScalableTag<float>>;
using I32 = hn::Vec<hn::ScalableTag<std::int32_t>>;
using U32 = hn::Vec<hn::ScalableTag<std::uint32_t>>;
using I16 = hn::Vec<hn::ScalableTag<std::int16_t>>;
using U16 = hn::Vec<hn::ScalableTag<std::uint16_t>>;
using U8 = hn::Vec<hn::ScalableTag<std::uint8_t>>;

/// Pixels or floats in a vector: 4, 8 or 16.
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kU32));

HWY_INLINE F32 f32(float value) { return hn::Set(kF32, value); }
HWY_INLINE I32 i32(std::int32_t value) { return hn::Set(kI32, value); }
HWY_INLINE U32 u32(std::uint32_t value) { return hn::Set(kU32, value); }
HWY_INLINE U16 u16(std::uint16_t value) { return hn::Set(kU16, value); }

/// `first`, `first + 1`, ...
HWY_INLINE F32 counting_from(float first) { return hn::Iota(kF32, 0) + f32(first); }

/// Copies less than a vector without a call, which would make the loop around it spill registers.
template <class T>
HWY_INLINE void copy_few(const T* from, std::ptrdiff_t count, T* to) {
  const volatile T* source = from;
  for (std::ptrdiff_t i = 0; i < count; ++i) to[i] = source[i];
}

/// Loads a vector from an array with `left` values to go; lanes past its end are zero.
template <class T>
HWY_INLINE auto load(const T* from, std::ptrdiff_t left) {
  constexpr hn::ScalableTag<T> kTag;
  constexpr std::ptrdiff_t kCount = hn::MaxLanes(kTag);
  if (HWY_LIKELY(left >= kCount)) return hn::LoadU(kTag, from);
  T lanes[kCount] = {};
  copy_few(from, left, lanes);
  return hn::LoadU(kTag, lanes);
}

/// Stores a vector to an array with `left` values to go, and nothing past its end.
template <class T>
HWY_INLINE void store(hn::Vec<hn::ScalableTag<T>> vector, T* to, std::ptrdiff_t left) {
  constexpr hn::ScalableTag<T> kTag;
  constexpr std::ptrdiff_t kCount = hn::MaxLanes(kTag);
  if (HWY_LIKELY(left >= kCount)) return hn::StoreU(vector, kTag, to);
  T lanes[kCount];
  hn::StoreU(vector, kTag, lanes);
  copy_few(lanes, left, to);
}

/// Clamps to [`low`, `high`]; NaN becomes `low` on every target.
HWY_INLINE F32 clamp(F32 value, F32 low, F32 high) {
  return hn::Min(hn::IfThenElse(value > low, value, low), high);
}

/// Rounds a value under 2^22 in size, halves to even. The sum has no bits left for a fraction,
/// which takes fewer instructions than a conversion that must allow for overflow.
HWY_INLINE I32 round_small(F32 value) {
  const F32 shifter = f32(0x1.8p23F);
  return hn::BitCast(kI32, value + shifter) - hn::BitCast(kI32, shifter);
}

/// The channels of a vector of pixels, from 0 to 255.
struct Channels {
  F32 r, g, b, a;
};

template <int kShift>
HWY_INLINE F32 channel(U32 pixels) {
  return hn::ConvertTo(kF32, hn::BitCast(kI32, hn::ShiftRight<kShift>(pixels) & u32(0xff)));
}

HWY_INLINE Channels to_channels(U32 pixels) {
  return {channel<0>(pixels), channel<8>(pixels), channel<16>(pixels), channel<24>(pixels)};
}

/// Rounds a channel that is known to lie in [0, 255].
HWY_INLINE U32 to_byte(F32 value) { return hn::BitCast(kU32, round_small(value)); }

HWY_INLINE U32 to_pixels(const Channels& c) {
  return to_byte(c.r) | hn::ShiftLeft<8>(to_byte(c.g)) | hn::ShiftLeft<16>(to_byte(c.b)) |
         hn::ShiftLeft<24>(to_byte(c.a));
}

/// Averages pixels with their colours weighted by alpha, so transparency tints nothing.
class AlphaWeightedSum {
 public:
  HWY_INLINE AlphaWeightedSum() : sum_{f32(0), f32(0), f32(0), f32(0)} {}

  HWY_INLINE void add(U32 pixels, F32 weight) {
    const Channels c = to_channels(pixels);
    const F32 share = c.a * weight;
    sum_ = {sum_.r + c.r * share, sum_.g + c.g * share, sum_.b + c.b * share, sum_.a + share};
  }

  /// The weights must add up to 1.
  HWY_INLINE U32 pixels() const {
    const F32 scale = f32(1) / hn::Max(sum_.a, f32(1e-20F));
    return to_pixels({sum_.r * scale, sum_.g * scale, sum_.b * scale, sum_.a});
  }

 private:
  Channels sum_;
};

/// Pixels in 16-bit lanes, which leaves room to multiply: red and blue, then green and alpha.
struct WidePixels {
  U16 rb, ga;
};

HWY_INLINE WidePixels widen(U32 pixels) {
  const U16 pairs = hn::BitCast(kU16, pixels);
  return {pairs & u16(0xff), hn::ShiftRight<8>(pairs)};
}

/// Rounds 8.8 fixed point back to pixels.
HWY_INLINE U32 narrow(WidePixels fixed) {
  const U16 half = u16(0x80);
  return hn::BitCast(kU32, hn::ShiftRight<8>(fixed.rb + half) | ((fixed.ga + half) & u16(0xff00)));
}

/// A weight for each pixel, repeated in both of its 16-bit lanes.
HWY_INLINE U16 per_channel(I32 weight) {
  return hn::BitCast(kU16, weight | hn::ShiftLeft<16>(weight));
}

/// a + (b - a) `weight` / 256 in 8.8 fixed point. The difference may wrap; the sum cannot.
HWY_INLINE WidePixels lerp_wide(U32 from, U32 to, U16 weight) {
  const WidePixels a = widen(from);
  const WidePixels b = widen(to);
  return {hn::ShiftLeft<8>(a.rb) + (b.rb - a.rb) * weight,
          hn::ShiftLeft<8>(a.ga) + (b.ga - a.ga) * weight};
}

/// Which pixels have no alpha bit set.
HWY_INLINE auto is_transparent(U32 pixels) { return (pixels & u32(kAlphaMask)) == u32(0); }
HWY_INLINE auto is_opaque(U32 pixels) { return is_transparent(hn::Not(pixels)); }

/// From `a` to `b` by `weight` / 256, with colours weighted by alpha.
HWY_INLINE U32 mix(U32 a, U32 b, I32 weight) {
  const U32 plain = narrow(lerp_wide(a, b, per_channel(weight)));
  const auto same_alpha = is_transparent(a ^ b);
  if (hn::AllTrue(kU32, same_alpha)) return plain;
  const F32 share = hn::ConvertTo(kF32, weight) * f32(1.0F / 256);
  AlphaWeightedSum sum;
  sum.add(a, f32(1) - share);
  sum.add(b, share);
  return hn::IfThenElse(same_alpha, plain, sum.pixels());
}

/// `top` drawn over `bottom`. Over nothing it is unchanged, to the last bit.
HWY_INLINE U32 over(U32 top, U32 bottom) {
  const auto top_alone = hn::Or(is_opaque(top), is_transparent(bottom));
  if (hn::AllTrue(kU32, top_alone)) return top;
  if (hn::AllTrue(kU32, hn::Or(top_alone, is_transparent(top)))) {
    return hn::IfThenElse(top_alone, top, bottom);
  }
  AlphaWeightedSum sum;
  sum.add(top, f32(1));
  sum.add(bottom, f32(1) - channel<24>(top) * f32(1.0F / 255));
  return hn::IfThenElse(top_alone, top, sum.pixels());
}

/// Moves colours toward `color` by `amount`, from 0 to 1, and keeps their alpha.
HWY_INLINE U32 tint(U32 pixels, U32 color, F32 amount) {
  // Alpha's lane gets no weight, which is what keeps it.
  const I32 weight = round_small(amount * f32(256));
  const WidePixels from = widen(pixels);
  const WidePixels to = widen(color);
  return narrow({hn::ShiftLeft<8>(from.rb) + (to.rb - from.rb) * per_channel(weight),
                 hn::ShiftLeft<8>(from.ga) + (to.ga - from.ga) * hn::BitCast(kU16, weight)});
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
