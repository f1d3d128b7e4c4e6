#include "effects/sequence/dissolve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/sequence/dissolve_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"
#include "dots/scramble-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

void dissolve_rows(ConstImageView from, Dissolve state, ImageView to, int top) {
  const I32 threshold = i32(static_cast<std::int32_t>(state.amount * 0x1p24));
  const F32 per_sample = f32(1.0F / static_cast<float>(state.cell));
  for (int y = 0; y < to.height; ++y) {
    const U32 row = scramble(scramble(u32(state.dice)) + u32((top + y) / state.cell));
    for (int x = 0; x < to.width; x += kLanes) {
      // A sample's centre is far enough inside its square to survive the rounding.
      const I32 column = hn::ConvertTo(kI32, counting_from(x + 0.5F) * per_sample);
      const U32 turn = hn::ShiftRight<8>(scramble(row + hn::BitCast(kU32, column)));
      const auto turned = hn::RebindMask(kU32, hn::BitCast(kI32, turn) < threshold);
      const int left = to.width - x;
      store(hn::IfThenElse(turned, load(&from.at(x, y), left), load(&to.at(x, y), left)),
            &to.at(x, y), left);
    }
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(dissolve_rows);

void dissolve(ConstImageView from, Dissolve state, ImageView to, int top) {
  HWY_DYNAMIC_DISPATCH(dissolve_rows)(from, state, to, top);
}

}  // namespace mode13
#endif
