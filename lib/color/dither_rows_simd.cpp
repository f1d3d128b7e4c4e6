#include <algorithm>
#include <array>

#include "color/dither_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/dither_rows_simd.cpp"
#include <hwy/foreach_target.h>

#include "color/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

HWY_INLINE auto is_mostly_clear(U32 pixels) { return (pixels & u32(0x80000000)) == u32(0); }

void mask_run(const Pixel* pixels, std::ptrdiff_t count, Pixel mask, Pixel* masked) {
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    store(load(pixels + i, count - i) & u32(mask), masked + i, count - i);
  }
}

void paint_run(const std::uint8_t* indices, const Pixel* shown, Pixel* pixels,
               std::ptrdiff_t count) {
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    const U32 colors = hn::GatherIndex(kU32, shown, load_indices(indices + i));
    store(hn::IfThenZeroElse(is_mostly_clear(load(pixels + i, count - i)), colors), pixels + i,
          count - i);
  }
}

/// Pixels on a slant, each two columns behind the one above, owe nothing to each other. So lanes
/// hold rows, and the slant sweeps across them. Places off the picture count as transparent.
class Slant {
 public:
  std::array<Pixel, kMaxDiffusedRows> pixels{};

  /// Dithers `pixels` from `begin`, a multiple of `kLanes`, up to `end`.
  HWY_INLINE void step(const Diffusion& diffusion, int begin, int end) {
    ++steps_;
    for (int y = begin; y < end; y += kLanes) {
      const U32 target = add_clamped(hn::LoadU(kU32, &pixels[y]), owed(rb_, y), owed(ga_, y));
      hn::StoreU(target, kU32, &targets_[y]);
      hn::StoreU(target & u32(diffusion.key_mask), kU32, &keys_[y]);
    }
    diffusion.nearest.find(std::span(keys_).subspan(begin, end - begin), &indices_[begin]);
    for (int y = begin; y < end; y += kLanes) {
      const U32 target = hn::LoadU(kU32, &targets_[y]);
      const I32 index = load_indices(&indices_[y]);
      const auto clear = is_mostly_clear(target);
      const U32 chosen = hn::GatherIndex(kU32, diffusion.palette, index);
      const WidePixels wanted = widen(target | u32(kAlphaMask));
      const WidePixels reached = widen(hn::IfThenElse(clear, target, chosen) | u32(kAlphaMask));
      hn::StoreU(hn::BitCast(kI16, wanted.rb - reached.rb), kI16, errors(rb_, 0, y));
      hn::StoreU(hn::BitCast(kI16, wanted.ga - reached.ga), kI16, errors(ga_, 0, y));
      hn::StoreU(hn::IfThenZeroElse(clear, hn::GatherIndex(kU32, diffusion.shown, index)), kU32,
                 &pixels[y]);
    }
  }

 private:
  /// Two channels for each row and the one above the first, in each of the last four steps.
  using History = std::array<std::array<std::int16_t, 2 * (kMaxDiffusedRows + 1)>, 4>;

  HWY_INLINE std::int16_t* errors(History& history, int steps_ago, int y) const {
    return &history[(steps_ - steps_ago) & 3][2 * (y + 1)];
  }

  HWY_INLINE I16 owed(History& history, int y) const {
    const auto part = [&](int steps_ago, int row, std::int16_t sixteenths) HWY_ATTR {
      return hn::LoadU(kI16, errors(history, steps_ago, row)) * hn::Set(kI16, sixteenths);
    };
    return hn::ShiftRight<4>(part(1, y, 7) + part(1, y - 1, 3) + part(2, y - 1, 5) +
                             part(3, y - 1, 1) + hn::Set(kI16, 8));
  }

  int steps_ = 0;
  History rb_{}, ga_{};
  std::array<Pixel, kMaxDiffusedRows> targets_{}, keys_{};
  std::array<std::uint8_t, kMaxDiffusedRows> indices_{};
};

void diffuse_slants(const Diffusion& diffusion, Pixel* const* rows, int height, int width) {
  static_assert(kMaxDiffusedRows % kLanes == 0);
  Slant slant;
  for (int step = 0; step < width + 2 * (height - 1); ++step) {
    const int top = std::max(0, (step - width + 2) / 2);
    const int bottom = std::min(height, step / 2 + 1);
    // A row that has ended takes part for one step more, so that the next reads no stale error.
    const int begin = std::max(0, top - 1) / kLanes * kLanes;
    std::fill(&slant.pixels[begin], slant.pixels.data() + top, 0);
    for (int y = top; y < bottom; ++y) slant.pixels[y] = rows[y][step - 2 * y];
    slant.step(diffusion, begin, bottom);
    for (int y = top; y < bottom; ++y) rows[y][step - 2 * y] = slant.pixels[y];
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(mask_run);
HWY_EXPORT(paint_run);
HWY_EXPORT(diffuse_slants);

void mask_pixels(std::span<const Pixel> pixels, Pixel mask, Pixel* masked) {
  HWY_DYNAMIC_DISPATCH(mask_run)(pixels.data(), std::ssize(pixels), mask, masked);
}

void paint_indices(const std::uint8_t* indices, const Pixel* shown, std::span<Pixel> pixels) {
  HWY_DYNAMIC_DISPATCH(paint_run)(indices, shown, pixels.data(), std::ssize(pixels));
}

void diffuse_rows(const Diffusion& diffusion, std::span<Pixel* const> rows, int width) {
  HWY_DYNAMIC_DISPATCH(diffuse_slants)
  (diffusion, rows.data(), static_cast<int>(rows.size()), width);
}

}  // namespace mode13
#endif
