// What kernels that work with palettes share. See core/simd-inl.hpp for the guard.
#if defined(MODE13_COLOR_COLOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_COLOR_COLOR_INL
#undef MODE13_COLOR_COLOR_INL
#else
#define MODE13_COLOR_COLOR_INL
#endif

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

inline constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<std::int32_t>> kIndexBytes;

/// Both touch `kLanes` bytes, so their arrays are padded.
HWY_INLINE I32 load_indices(const std::uint8_t* from) {
  return hn::PromoteTo(kI32, hn::LoadU(kIndexBytes, from));
}
HWY_INLINE void store_indices(I32 indices, std::uint8_t* to) {
  hn::StoreU(hn::U8FromU32(hn::BitCast(kU32, indices)), kIndexBytes, to);
}

/// `color_distance` for each lane.
HWY_INLINE I32 color_distances(U32 a, U32 b) {
  const U8 x = hn::BitCast(kU8, a);
  const U8 y = hn::BitCast(kU8, b);
  const WidePixels apart =
      widen(hn::BitCast(kU32, hn::SaturatedSub(x, y) | hn::SaturatedSub(y, x)));
  const U32 rb = hn::BitCast(kU32, apart.rb * apart.rb);
  const U32 ga = hn::BitCast(kU32, apart.ga * apart.ga);
  return hn::BitCast(kI32, (rb & u32(0xffff)) + hn::ShiftRight<16>(rb) + (ga & u32(0xffff)));
}

/// Adds signed amounts, laid out as in `WidePixels`, and clamps each channel.
HWY_INLINE U32 add_clamped(U32 pixels, I16 rb, I16 ga) {
  const auto sum = [](U16 channels, I16 amounts) HWY_ATTR {
    const I16 total = hn::BitCast(kI16, channels) + amounts;
    return hn::BitCast(kU16, hn::Min(hn::Max(total, hn::Zero(kI16)), hn::Set(kI16, 255)));
  };
  const WidePixels wide = widen(pixels);
  return hn::BitCast(kU32, sum(wide.rb, rb) | hn::ShiftLeft<8>(sum(wide.ga, ga)));
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
