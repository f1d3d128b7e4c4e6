#include <array>

#include "effects/layers/blend.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/layers/blend_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// a b / 255 in each byte, rounded exactly.
HWY_INLINE U32 multiply_bytes(U32 a, U32 b) {
  const auto product = [](U16 x, U16 y)
                           HWY_ATTR { return hn::MulHigh(x * y + u16(128), u16(257)); };
  const WidePixels x = widen(a);
  const WidePixels y = widen(b);
  return hn::BitCast(kU32, product(x.rb, y.rb) | hn::ShiftLeft<8>(product(x.ga, y.ga)));
}

/// The alpha of the result means nothing.
template <Blend kBlend>
HWY_INLINE U32 blend_colors(U32 top, U32 bottom) {
  if constexpr (kBlend == Blend::kAdd) {
    return hn::BitCast(kU32, hn::SaturatedAdd(hn::BitCast(kU8, top), hn::BitCast(kU8, bottom)));
  } else if constexpr (kBlend == Blend::kMultiply) {
    return multiply_bytes(top, bottom);
  } else if constexpr (kBlend == Blend::kScreen) {
    return hn::Not(multiply_bytes(hn::Not(top), hn::Not(bottom)));
  } else {
    return top;
  }
}

/// The general case: the areas where each is alone, and where they overlap, are averaged.
HWY_INLINE U32 blend_translucent(U32 top, U32 blended, U32 bottom, F32 cover) {
  const F32 beneath = channel<24>(bottom) * f32(1.0F / 255);
  const U32 alpha = u32(kAlphaMask);
  AlphaWeightedSum sum;
  sum.add(top | alpha, cover * (f32(1) - beneath));
  sum.add(blended, cover * beneath);
  sum.add(bottom, f32(1) - cover);
  return sum.pixels();
}

/// The commonest case, in a loop short enough to keep its constants in registers. Returns how many
/// pixels it has done when it meets one that is not opaque.
template <Blend kBlend>
HWY_NOINLINE int blend_while_opaque(const Pixel* tops, U16 weight, Pixel* bottoms, int count) {
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const U32 top = hn::LoadU(kU32, tops + i);
    const U32 bottom = hn::LoadU(kU32, bottoms + i);
    if (!hn::AllTrue(kU32, is_opaque(top & bottom))) break;
    const U32 blended = blend_colors<kBlend>(top, bottom) | u32(kAlphaMask);
    hn::StoreU(narrow(lerp_wide(bottom, blended, weight)), kU32, bottoms + i);
  }
  return i;
}

template <Blend kBlend>
void blend_run(const Pixel* tops, float opacity, Pixel* bottoms, int count) {
  const auto cover_of = [opacity](U32 top)
                            HWY_ATTR { return channel<24>(top) * f32(opacity / 255); };
  const auto weight_of = [](F32 cover)
                             HWY_ATTR { return per_channel(round_small(cover * f32(256))); };
  const U16 opaque_weight = weight_of(cover_of(u32(kAlphaMask)));

  const int done = blend_while_opaque<kBlend>(tops, opaque_weight, bottoms, count);
  for (int i = done; i < count; i += kLanes) {
    const U32 top = load(tops + i, count - i);
    const U32 bottom = load(bottoms + i, count - i);
    U32 result = blend_colors<kBlend>(top, bottom) | u32(kAlphaMask);
    if (hn::AllTrue(kU32, is_opaque(top & bottom))) {
      if (opacity < 1) result = narrow(lerp_wide(bottom, result, opaque_weight));
    } else if (hn::AllTrue(kU32, is_transparent(top))) {
      continue;
    } else {
      const F32 cover = cover_of(top);
      const U32 on_opaque = narrow(lerp_wide(bottom, result, weight_of(cover)));
      const auto simple = hn::Or(is_opaque(bottom), is_transparent(top));
      result =
          hn::AllTrue(kU32, simple)
              ? on_opaque
              : hn::IfThenElse(simple, on_opaque, blend_translucent(top, result, bottom, cover));
    }
    store(result, bottoms + i, count - i);
  }
}

void blend_rows(ConstImageView top, Blend blend, float opacity, ImageView bottom) {
  constexpr std::array kRuns{blend_run<Blend::kOver>, blend_run<Blend::kAdd>,
                             blend_run<Blend::kMultiply>, blend_run<Blend::kScreen>};
  for (int y = 0; y < top.height; ++y) {
    kRuns[static_cast<int>(blend)](top.row(y).data(), opacity, bottom.row(y).data(), top.width);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(blend_rows);

void blend_over(ConstImageView top, Blend blend, double opacity, ImageView bottom) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(top, blend, static_cast<float>(opacity), bottom);
}

}  // namespace mode13
#endif
