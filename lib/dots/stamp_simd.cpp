#include "dots/stamp.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dots/stamp_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// Two stores that may overlap cover any width from one vector to two, with no scalar tail.
template <int kWidth>
HWY_INLINE void fill_square(ImageView square, Pixel color) {
  if constexpr (kWidth > 1) {
    if (square.width < kWidth) return fill_square<kWidth / 2>(square, color);
  }
  constexpr hn::CappedTag<std::uint32_t, kWidth> kTag;
  const auto colors = hn::Set(kTag, color);
  for (int y = 0; y < square.height; ++y) {
    Pixel* row = &square.at(0, y);
    for (int x = 0; x < square.width - kWidth; x += kWidth) hn::StoreU(colors, kTag, row + x);
    hn::StoreU(colors, kTag, row + square.width - kWidth);
  }
}

/// `room` is how many pixels of each row may be read and written back, from the square's left.
HWY_INLINE void tint_square(ImageView square, Pixel color, int room) {
  for (int x = 0; x < square.width; x += kLanes) {
    const U32 colors = hn::IfThenElseZero(hn::FirstN(kU32, square.width - x), u32(color));
    for (int y = 0; y < square.height; ++y) {
      const U32 beneath = load(&square.at(x, y), room - x);
      store(hn::IfThenElse(is_transparent(colors), beneath, over(colors, beneath)),
            &square.at(x, y), room - x);
    }
  }
}

void stamp_run(std::span<const Dot> dots, int side, ImageView rows, int top) {
  for (const Dot& dot : dots) {
    const int x = std::max(dot.x, 0);
    const int y = std::max(dot.y - top, 0);
    const Rect part{x, y, std::min(dot.x + side, rows.width) - x,
                    std::min(dot.y - top + side, rows.height) - y};
    if (part.empty()) continue;
    if (dot.color < kAlphaMask) {
      tint_square(rows.crop(part), dot.color, rows.width - x);
    } else if (side == 1) {
      rows.at(x, y) = dot.color;
    } else {
      fill_square<kLanes>(rows.crop(part), dot.color);
    }
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(stamp_run);

void stamp_dots(std::span<const Dot> dots, int side, ImageView rows, int top) {
  HWY_DYNAMIC_DISPATCH(stamp_run)(dots, side, rows, top);
}

}  // namespace mode13
#endif
