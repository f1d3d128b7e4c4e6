#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "core/pixels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/pixels_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

void fill_run(Pixel* pixels, std::ptrdiff_t count, Pixel value) {
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) store(u32(value), pixels + i, count - i);
}

bool is_opaque_run(const Pixel* pixels, int count) {
  U32 holes = u32(0);
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) holes |= hn::Not(hn::LoadU(kU32, pixels + i));
  for (; i < count; ++i) holes |= u32(~pixels[i]);
  return hn::AllTrue(kU32, is_transparent(holes));
}

void draw_over_run(const Pixel* top, Pixel* bottom, std::ptrdiff_t count) {
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    const std::ptrdiff_t left = count - i;
    store(over(load(top + i, left), load(bottom + i, left)), bottom + i, left);
  }
}

void cross_fade_run(Pixel* from, const Pixel* to, std::ptrdiff_t count, int weight) {
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    const std::ptrdiff_t left = count - i;
    store(mix(load(from + i, left), load(to + i, left), i32(weight)), from + i, left);
  }
}

void fog_run(const Fog& fog, const float* distances, Pixel* HWY_RESTRICT pixels,
             std::ptrdiff_t count) {
  const F32 start = f32(fog.start);
  const F32 density = f32(fog.density);
  const U32 color = u32(fog.color);
  for (std::ptrdiff_t i = 0; i < count; i += kLanes) {
    const std::ptrdiff_t left = count - i;
    const F32 amount = (load(distances + i, left) - start) * density;
    if (hn::AllFalse(kF32, amount > f32(0))) continue;
    store(tint(load(pixels + i, left), color, clamp(amount, f32(0), f32(1))), pixels + i, left);
  }
}

/// Calls `visit` with each of the kFactor^2 samples of `kLanes` pixels, a vector at a time.
template <int kFactor, class Visit>
HWY_INLINE void for_each_sample(ConstImageView block, const Visit& visit) {
  for (int y = 0; y < kFactor; ++y) {
    const Pixel* row = block.row(y).data();
    if constexpr (kFactor == 3) {
      U32 first, second, third;
      hn::LoadInterleaved3(kU32, row, first, second, third);
      for (const U32& samples : {first, second, third}) visit(samples);
    } else {
      const auto evens_and_odds = [](U32 low, U32 high, const auto& next) HWY_ATTR {
        next(hn::ConcatEven(kU32, high, low));
        next(hn::ConcatOdd(kU32, high, low));
      };
      const auto part = [row](int i) HWY_ATTR { return hn::LoadU(kU32, row + i * kLanes); };
      if constexpr (kFactor == 2) {
        evens_and_odds(part(0), part(1), visit);
      } else {
        evens_and_odds(hn::ConcatEven(kU32, part(1), part(0)),
                       hn::ConcatEven(kU32, part(3), part(2)), visit);
        evens_and_odds(hn::ConcatOdd(kU32, part(1), part(0)), hn::ConcatOdd(kU32, part(3), part(2)),
                       visit);
      }
    }
  }
}

template <int kFactor>
HWY_INLINE U32 mean_of_samples(ConstImageView block) {
  constexpr int kSamples = kFactor * kFactor;
  const U16 half = u16(kSamples / 2);
  WidePixels sum{half, half};
  U32 any = u32(0);
  U32 all = u32(~0U);
  for_each_sample<kFactor>(block, [&](U32 samples) HWY_ATTR {
    const WidePixels wide = widen(samples);
    sum = {sum.rb + wide.rb, sum.ga + wide.ga};
    any |= samples;
    all &= samples;
  });
  // Rounding the reciprocal up divides exactly for sums this small.
  const U16 reciprocal = u16((65536 + kSamples - 1) / kSamples);
  const U32 plain = hn::BitCast(
      kU32, hn::MulHigh(sum.rb, reciprocal) | hn::ShiftLeft<8>(hn::MulHigh(sum.ga, reciprocal)));
  const auto same_alpha = is_transparent(any ^ all);
  if (hn::AllTrue(kU32, same_alpha)) return plain;

  AlphaWeightedSum weighted;
  for_each_sample<kFactor>(
      block, [&](U32 samples) HWY_ATTR { weighted.add(samples, f32(1.0F / kSamples)); });
  return hn::IfThenElse(same_alpha, plain, weighted.pixels());
}

template <int kFactor>
void shrink_by(ConstImageView from, ImageView to) {
  constexpr int kBlockWidth = kLanes * kFactor;
  Pixel padded[kBlockWidth * kFactor] = {};
  for (int y = 0; y < to.height; ++y) {
    for (int x = 0; x < to.width; x += kLanes) {
      const int left = to.width - x;
      ConstImageView block = from.crop({x * kFactor, y * kFactor, kBlockWidth, kFactor});
      if (left < kLanes) {
        for (int row = 0; row < kFactor; ++row) {
          std::copy_n(&block.at(0, row), left * kFactor, padded + row * kBlockWidth);
        }
        block = {padded, kBlockWidth, kFactor, kBlockWidth};
      }
      store(mean_of_samples<kFactor>(block), &to.at(x, y), left);
    }
  }
}

void shrink_rows(ConstImageView from, int factor, ImageView to) {
  if (factor == 2) return shrink_by<2>(from, to);
  if (factor == 3) return shrink_by<3>(from, to);
  shrink_by<4>(from, to);
}

void widen_run(const Pixel* from, int count, int factor, Pixel* to) {
  if (factor >= kLanes) {
    for (int i = 0; i < count; ++i) {
      Pixel* block = to + i * factor;
      for (int x = 0; x < factor - kLanes; x += kLanes) hn::StoreU(u32(from[i]), kU32, block + x);
      hn::StoreU(u32(from[i]), kU32, block + factor - kLanes);
    }
    return;
  }
  // A vector in makes `factor` vectors out, each a fixed shuffle of it.
  std::int32_t sources[kLanes * kLanes];
  for (int i = 0; i < kLanes * factor; ++i) sources[i] = i / factor;
  for (int i = 0; i < count; i += kLanes) {
    const U32 pixels = load(from + i, count - i);
    const int out = std::min(kLanes, count - i) * factor;
    for (int x = 0; x < out; x += kLanes) {
      store(hn::TableLookupLanes(pixels, hn::SetTableIndices(kU32, sources + x)),
            to + i * factor + x, out - x);
    }
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(fill_run);
HWY_EXPORT(is_opaque_run);
HWY_EXPORT(draw_over_run);
HWY_EXPORT(cross_fade_run);
HWY_EXPORT(fog_run);
HWY_EXPORT(shrink_rows);
HWY_EXPORT(widen_run);

void fill(std::span<Pixel> pixels, Pixel value) {
  HWY_DYNAMIC_DISPATCH(fill_run)(pixels.data(), std::ssize(pixels), value);
}

void fill(ImageView pixels, Pixel value) {
  for (int y = 0; y < pixels.height; ++y) fill(pixels.row(y), value);
}

bool is_opaque(ConstImageView pixels) {
  for (int y = 0; y < pixels.height; ++y) {
    if (!HWY_DYNAMIC_DISPATCH(is_opaque_run)(pixels.row(y).data(), pixels.width)) return false;
  }
  return true;
}

void draw_over(std::span<const Pixel> top, std::span<Pixel> bottom) {
  HWY_DYNAMIC_DISPATCH(draw_over_run)(top.data(), bottom.data(), std::ssize(bottom));
}

void cross_fade(std::span<Pixel> from, std::span<const Pixel> to, double amount) {
  const auto weight = static_cast<int>(std::lround(amount * 256));
  HWY_DYNAMIC_DISPATCH(cross_fade_run)(from.data(), to.data(), std::ssize(from), weight);
}

void apply_fog(const Fog& fog, const float* distances, std::span<Pixel> pixels) {
  HWY_DYNAMIC_DISPATCH(fog_run)(fog, distances, pixels.data(), std::ssize(pixels));
}

void shrink(ConstImageView from, int factor, ImageView to) {
  HWY_DYNAMIC_DISPATCH(shrink_rows)(from, factor, to);
}

void enlarge(ConstImageView from, Scale scale, ImageView to) {
  constexpr int kPixelsPerTask = 1 << 17;
  const int grain = std::max(1, kPixelsPerTask / to.width / scale.y);
  parallel_ranges(from.height, grain, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      const std::span<Pixel> first = to.row(y * scale.y);
      HWY_DYNAMIC_DISPATCH(widen_run)(from.row(y).data(), from.width, scale.x, first.data());
      for (int copy = 1; copy < scale.y; ++copy) {
        std::ranges::copy(first, to.row(y * scale.y + copy).begin());
      }
    }
  });
}

}  // namespace mode13
#endif
