#include <cmath>

#include "core/pixels.hpp"
#include "texture/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texture/sampler_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

// A run is sampled in three passes: find the texels, fetch them, and weigh them. The middle pass
// is plain loads, which take a whole row of taps at once and so outrun gather instructions.
HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {
namespace {

constexpr int kFractionBits = 8;
constexpr int kOneTexel = 1 << kFractionBits;

struct Run {
  const float* u;
  const float* v;
  int count;  ///< At most `kRunLength`.
};

/// Where each pixel's taps begin, and how far past its first middle tap the point lies, in 256ths.
struct Taps {
  HWY_ALIGN std::int32_t index[kRunLength];
  HWY_ALIGN std::int32_t across[kRunLength];
  HWY_ALIGN std::int32_t down[kRunLength];
};

/// A coordinate in 256ths of a texel, wrapped to within two texels of a level that is `size` long.
HWY_INLINE F32 wrapped(F32 coordinate, Wrap wrap, F32 size) {
  constexpr float kBelowOne = 1 - 0x1p-24F;
  const F32 length = size * f32(kOneTexel);
  if (wrap == Wrap::kClamp) {
    return clamp(coordinate * length, f32(-2 * kOneTexel), length + f32(2 * kOneTexel));
  }
  if (wrap == Wrap::kMirror) {
    const F32 half = coordinate * f32(0.5F);
    coordinate = f32(1) - hn::Abs((half - hn::Floor(half)) * f32(2) - f32(1));
  } else {
    coordinate -= hn::Floor(coordinate);
  }
  return hn::IfThenElse(coordinate < f32(1), coordinate, f32(kBelowOne)) * length;
}

/// `levels` is null for level 0 throughout.
template <Filter kFilter>
HWY_INLINE void locate(const Texels& texels, Run run, const std::int32_t* levels, Taps& taps) {
  // Filters that jump at a texel's edge must not let rounding pick the side: a point meant to be
  // on the edge is nudged over it.
  constexpr bool kJumps = kFilter == Filter::kNearest || kFilter == Filter::kAverage;
  const auto position = [](F32 coordinate, Wrap wrap, I32 size) HWY_ATTR {
    if (kJumps) coordinate += f32(0x1p-21F);
    const F32 fixed = wrapped(coordinate, wrap, hn::ConvertTo(kF32, size));
    const I32 whole = kJumps ? hn::ConvertTo(kI32, fixed) : hn::NearestInt(fixed);
    return kFilter == Filter::kNearest ? whole : whole - i32(kOneTexel / 2);
  };
  const Sampling sampling = texels.sampling();
  const Size size = texels.size();
  const I32 stride = i32(texels.stride());
  I32 width = i32(size.width);
  I32 height = i32(size.height);
  I32 origin = i32(texels.origins()[0]);
  for (int i = 0; i < run.count; i += kLanes) {
    if (levels != nullptr) {
      const I32 level = hn::Load(kI32, levels + i);
      width = hn::Max(i32(size.width) >> level, i32(1));
      height = hn::Max(i32(size.height) >> level, i32(1));
      origin = hn::GatherIndex(kI32, texels.origins(), level);
    }
    const I32 x = position(load(run.u + i, run.count - i), sampling.wrap_u, width);
    const I32 y = position(load(run.v + i, run.count - i), sampling.wrap_v, height);
    hn::Store(origin + hn::ShiftRight<kFractionBits>(y) * stride + hn::ShiftRight<kFractionBits>(x),
              kI32, taps.index + i);
    if (kFilter == Filter::kNearest) continue;
    const bool halfway = kFilter == Filter::kAverage;
    hn::Store(halfway ? i32(kOneTexel / 2) : x & i32(kOneTexel - 1), kI32, taps.across + i);
    hn::Store(halfway ? i32(kOneTexel / 2) : y & i32(kOneTexel - 1), kI32, taps.down + i);
  }
}

/// For each pixel, the kSide x kSide texels around its point: `rows[y][pixel * kSide + x]`.
template <int kSide>
struct Neighbourhoods {
  HWY_ALIGN Pixel rows[kSide][kRunLength * kSide];

  HWY_INLINE Neighbourhoods(const Texels& texels, const Taps& taps, int count) {
    const std::ptrdiff_t stride = texels.stride();
    const Pixel* corner = texels.data() - (kSide / 2 - 1) * (stride + 1);
    for (int first = 0; first < count; first += kLanes) {
      HWY_UNROLL(4)
      for (int i = first; i < first + kLanes; ++i) {
        const Pixel* tap = corner + taps.index[i];
        for (int y = 0; y < kSide; ++y) {
          std::memcpy(&rows[y][i * kSide], tap + y * stride, kSide * sizeof(Pixel));
        }
      }
    }
  }
};

void sample_nearest(const Texels& texels, Run run, Pixel* HWY_RESTRICT pixels) {
  Taps taps;
  locate<Filter::kNearest>(texels, run, nullptr, taps);
  const Pixel* data = texels.data();
  HWY_UNROLL(4)
  for (int i = 0; i < run.count; ++i) pixels[i] = data[taps.index[i]];
}

/// Within one level of the exact mean, and exact where the four are equal.
HWY_INLINE U32 blend_four(const U32 (&corner)[4], I32 across, I32 down) {
  const WidePixels top = lerp_wide(corner[0], corner[1], per_channel(across));
  const WidePixels bottom = lerp_wide(corner[2], corner[3], per_channel(across));
  const U16 weight = hn::ShiftLeft<8>(per_channel(down));
  return narrow({top.rb - hn::MulHigh(top.rb, weight) + hn::MulHigh(bottom.rb, weight),
                 top.ga - hn::MulHigh(top.ga, weight) + hn::MulHigh(bottom.ga, weight)});
}

HWY_INLINE U32 blend_four_by_alpha(const U32 (&corner)[4], I32 across, I32 down) {
  const U32 plain = blend_four(corner, across, down);
  const auto same_alpha =
      is_transparent((corner[0] ^ corner[1]) | (corner[0] ^ corner[2]) | (corner[0] ^ corner[3]));
  if (hn::AllTrue(kU32, same_alpha)) return plain;
  const F32 right = hn::ConvertTo(kF32, across) * f32(1.0F / kOneTexel);
  const F32 lower = hn::ConvertTo(kF32, down) * f32(1.0F / kOneTexel);
  AlphaWeightedSum sum;
  for (int i = 0; i < 4; ++i) {
    sum.add(corner[i], (i % 2 == 1 ? right : f32(1) - right) * (i >= 2 ? lower : f32(1) - lower));
  }
  return hn::IfThenElse(same_alpha, plain, sum.pixels());
}

void blend_quads(const Texels& texels, const Taps& taps, int count, Pixel* pixels) {
  const Neighbourhoods<2> quads(texels, taps, count);
  const bool opaque = texels.opaque();
  for (int i = 0; i < count; i += kLanes) {
    U32 corner[4];
    for (int y = 0; y < 2; ++y) {
      const U32 low = hn::Load(kU32, &quads.rows[y][2 * i]);
      const U32 high = hn::Load(kU32, &quads.rows[y][2 * i + kLanes]);
      corner[2 * y] = hn::ConcatEven(kU32, high, low);
      corner[2 * y + 1] = hn::ConcatOdd(kU32, high, low);
    }
    const I32 across = hn::Load(kI32, taps.across + i);
    const I32 down = hn::Load(kI32, taps.down + i);
    store(opaque ? blend_four(corner, across, down) : blend_four_by_alpha(corner, across, down),
          pixels + i, count - i);
  }
}

template <Filter kFilter>
void sample_quads(const Texels& texels, Run run, const std::int32_t* levels, Pixel* pixels) {
  Taps taps;
  locate<kFilter>(texels, run, levels, taps);
  blend_quads(texels, taps, run.count, pixels);
}

/// With the point g past the middle of the four taps, exp(-2 d^2) is proportional to
/// exp(-4), q, q^2 and exp(-4) q^3, for q = exp(4 g).
HWY_INLINE void gaussian_weights(I32 fraction, F32 (&weights)[4]) {
  constexpr float kOuter = 0.018315639F;
  const F32 g = hn::ConvertTo(kF32, fraction) * f32(1.0F / kOneTexel) - f32(0.5F);
  F32 q = f32(1);
  for (int n = 5; n > 0; --n) q = f32(1) + q * g * f32(1.0F / static_cast<float>(n));
  q = (q * q) * (q * q);
  const F32 last = f32(kOuter) * q * q * q;
  const F32 scale = f32(1) / (f32(kOuter) + q + q * q + last);
  weights[0] = f32(kOuter) * scale;
  weights[1] = q * scale;
  weights[2] = q * q * scale;
  weights[3] = last * scale;
}

/// Sums opaque pixels in 8.8 fixed point, at half the cost of floats. Sixteen products that round
/// down, by weights that round down, lose under an eighth of a level.
class OpaqueSum {
 public:
  HWY_INLINE OpaqueSum() : sum_{u16(0), u16(0)} {}

  HWY_INLINE void add(U32 pixels, F32 weight) {
    const U16 share = per_channel(hn::ConvertTo(kI32, weight * f32(65536)));
    const U16 pairs = hn::BitCast(kU16, pixels);
    sum_ = {sum_.rb + hn::MulHigh(hn::ShiftLeft<8>(pairs), share),
            sum_.ga + hn::MulHigh(pairs & u16(0xff00), share)};
  }
  HWY_INLINE U32 pixels() const { return narrow(sum_); }

 private:
  WidePixels sum_;
};

template <class Sum>
void sample_gaussian(const Texels& texels, Run run, Pixel* pixels) {
  Taps taps;
  locate<Filter::kGaussian>(texels, run, nullptr, taps);
  const Neighbourhoods<4> blocks(texels, taps, run.count);
  for (int i = 0; i < run.count; i += kLanes) {
    F32 across[4];
    F32 down[4];
    gaussian_weights(hn::Load(kI32, taps.across + i), across);
    gaussian_weights(hn::Load(kI32, taps.down + i), down);
    Sum sum;
    for (int y = 0; y < 4; ++y) {
      U32 row[4];
      hn::LoadInterleaved4(kU32, &blocks.rows[y][4 * i], row[0], row[1], row[2], row[3]);
      for (int x = 0; x < 4; ++x) sum.add(row[x], across[x] * down[y]);
    }
    store(sum.pixels(), pixels + i, run.count - i);
  }
}

/// log2 of the square root of `footprint`, in 256ths: the exponent, and a parabola for the rest.
HWY_INLINE I32 level_of_detail(F32 footprint, int last_level) {
  const I32 bits = hn::BitCast(kI32, clamp(footprint, f32(1), f32(0x1p40F)));
  const F32 mantissa = hn::ConvertTo(kF32, bits & i32(0x7fffff)) * f32(0x1p-23F);
  const F32 log2 = hn::ConvertTo(kF32, hn::ShiftRight<23>(bits) - i32(127)) +
                   mantissa * (f32(1.3466F) - f32(0.3466F) * mantissa);
  return hn::Min(hn::NearestInt(log2 * f32(128)), i32(last_level * 256));
}

void sample_trilinear(const Texels& texels, Run run, const float* footprint, Pixel* pixels) {
  HWY_ALIGN std::int32_t finer[kRunLength];
  HWY_ALIGN std::int32_t coarser[kRunLength];
  HWY_ALIGN std::int32_t weights[kRunLength];
  I32 any_detail = i32(0);
  for (int i = 0; i < run.count; i += kLanes) {
    const I32 detail = level_of_detail(load(footprint + i, run.count - i), texels.levels() - 1);
    hn::Store(hn::ShiftRight<8>(detail), kI32, finer + i);
    hn::Store(hn::ShiftRight<8>(detail + i32(255)), kI32, coarser + i);
    hn::Store(detail & i32(255), kI32, weights + i);
    any_detail |= detail;
  }
  const bool magnified = hn::AllTrue(kI32, any_detail == i32(0));
  sample_quads<Filter::kBilinear>(texels, run, magnified ? nullptr : finer, pixels);
  if (magnified) return;
  Pixel coarse[kRunLength];
  sample_quads<Filter::kBilinear>(texels, run, coarser, coarse);
  for (int i = 0; i < run.count; i += kLanes) {
    const int left = run.count - i;
    store(mix(load(pixels + i, left), load(coarse + i, left), hn::Load(kI32, weights + i)),
          pixels + i, left);
  }
}

}  // namespace

void sample_run(const Texels& texels, const float* u, const float* v, const float* footprint,
                Pixel* pixels, int count) {
  const Run run{u, v, count};
  switch (texels.sampling().filter) {
    case Filter::kNearest: return sample_nearest(texels, run, pixels);
    case Filter::kAverage: return sample_quads<Filter::kAverage>(texels, run, nullptr, pixels);
    case Filter::kBilinear: return sample_quads<Filter::kBilinear>(texels, run, nullptr, pixels);
    case Filter::kMipmap: return sample_trilinear(texels, run, footprint, pixels);
    case Filter::kGaussian:
      return texels.opaque() ? sample_gaussian<OpaqueSum>(texels, run, pixels)
                             : sample_gaussian<AlphaWeightedSum>(texels, run, pixels);
  }
}

void sample_line_run(const Texels& texels, const TextureLine& line, float footprint, Pixel* pixels,
                     int count) {
  HWY_ALIGN float u[kRunLength];
  HWY_ALIGN float v[kRunLength];
  HWY_ALIGN float footprints[kRunLength];
  const auto first_u = f32(static_cast<float>(without_periods(line.u, texels.sampling().wrap_u)));
  const auto first_v = f32(static_cast<float>(without_periods(line.v, texels.sampling().wrap_v)));
  const F32 du = f32(static_cast<float>(line.du));
  const F32 dv = f32(static_cast<float>(line.dv));
  F32 steps = counting_from(0);
  for (int i = 0; i < count; i += kLanes, steps += f32(kLanes)) {
    hn::Store(first_u + steps * du, kF32, u + i);
    hn::Store(first_v + steps * dv, kF32, v + i);
    hn::Store(f32(footprint), kF32, footprints + i);
  }
  sample_run(texels, u, v, footprints, pixels, count);
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(sample_run);
HWY_EXPORT(sample_line_run);

void sample(const Texels& texels, const float* u, const float* v, const float* footprint,
            std::span<Pixel> pixels) {
  if (texels.solid()) return fill(pixels, texels.level(0).at(0, 0));
  for (std::size_t i = 0; i < pixels.size(); i += kRunLength) {
    const auto count = static_cast<int>(std::min<std::size_t>(kRunLength, pixels.size() - i));
    HWY_DYNAMIC_DISPATCH(sample_run)
    (texels, u + i, v + i, footprint != nullptr ? footprint + i : nullptr, &pixels[i], count);
  }
}

void sample_line(const Texels& texels, const TextureLine& line, float footprint,
                 std::span<Pixel> pixels) {
  if (texels.solid()) return fill(pixels, texels.level(0).at(0, 0));
  const auto total = static_cast<int>(pixels.size());
  for (int i = 0; i < total; i += kRunLength) {
    const TextureLine part{line.u + i * line.du, line.v + i * line.dv, line.du, line.dv};
    HWY_DYNAMIC_DISPATCH(sample_line_run)
    (texels, part, footprint, &pixels[i], std::min(kRunLength, total - i));
  }
}

double without_periods(double coordinate, Wrap wrap) {
  if (wrap == Wrap::kClamp) return coordinate;
  const double period = wrap == Wrap::kMirror ? 2 : 1;
  return coordinate - period * std::floor(coordinate / period);
}

}  // namespace mode13
#endif
