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
template <Wrap kWrap, bool kRoundsDown>
HWY_INLINE I32 fixed_point(F32 coordinate, I32 size) {
  const I32 length = hn::ShiftLeft<kFractionBits>(size);
  const F32 scale = hn::ConvertTo(kF32, length);
  // Filters that jump at a texel's edge must not let rounding pick the side: a point meant to be
  // on the edge is nudged over it.
  if (kRoundsDown) coordinate += f32(0x1p-21F);
  if (kWrap == Wrap::kClamp) {
    const F32 fixed = clamp(coordinate * scale, f32(-2 * kOneTexel), scale + f32(2 * kOneTexel));
    return kRoundsDown ? hn::ConvertTo(kI32, fixed) : hn::NearestInt(fixed);
  }
  if (kWrap == Wrap::kMirror) {
    const F32 half = coordinate * f32(0.5F);
    coordinate = f32(1) - hn::Abs((half - hn::Floor(half)) * f32(2) - f32(1));
  } else {
    coordinate -= hn::Floor(coordinate);
  }
  // Adding 2^23 leaves the rounded value in the low bits. A NaN of either sign exceeds `length`.
  const F32 fixed = kRoundsDown ? hn::Floor(coordinate * scale) : coordinate * scale;
  const U32 bits = hn::BitCast(kU32, fixed + f32(0x1p23F)) - hn::BitCast(kU32, f32(0x1p23F));
  return hn::BitCast(kI32, hn::Min(bits, hn::BitCast(kU32, length)));
}

/// One axis at a time keeps the loops short and free of branches. `levels` is null for level 0.
template <bool kRoundsDown>
void locate_axis(const float* coordinates, int count, Wrap wrap, int size,
                 const std::int32_t* levels, std::int32_t* HWY_RESTRICT positions) {
  const auto convert = [&]<Wrap kWrap>() HWY_ATTR {
    for (int i = 0; i < count; i += kLanes) {
      const I32 level_size =
          levels == nullptr ? i32(size) : hn::Max(i32(size) >> hn::Load(kI32, levels + i), i32(1));
      hn::Store(fixed_point<kWrap, kRoundsDown>(load(coordinates + i, count - i), level_size), kI32,
                positions + i);
    }
  };
  if (wrap == Wrap::kRepeat) return convert.template operator()<Wrap::kRepeat>();
  if (wrap == Wrap::kClamp) return convert.template operator()<Wrap::kClamp>();
  convert.template operator()<Wrap::kMirror>();
}

template <Filter kFilter>
HWY_INLINE void locate(const Texels& texels, Run run, const std::int32_t* levels, Taps& taps) {
  constexpr bool kJumps = kFilter == Filter::kNearest || kFilter == Filter::kAverage;
  const Sampling sampling = texels.sampling();
  locate_axis<kJumps>(run.u, run.count, sampling.wrap_u, texels.size().width, levels, taps.across);
  locate_axis<kJumps>(run.v, run.count, sampling.wrap_v, texels.size().height, levels, taps.down);

  const I32 to_first_tap = i32(kFilter == Filter::kNearest ? 0 : kOneTexel / 2);
  const I32 stride = i32(texels.stride());
  I32 origin = i32(texels.origins()[0]);
  for (int i = 0; i < run.count; i += kLanes) {
    if (levels != nullptr)
      origin = hn::GatherIndex(kI32, texels.origins(), hn::Load(kI32, levels + i));
    const I32 x = hn::Load(kI32, taps.across + i) - to_first_tap;
    const I32 y = hn::Load(kI32, taps.down + i) - to_first_tap;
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

template <bool kOpaque>
void blend_quads(const Texels& texels, const Taps& taps, int count, Pixel* pixels) {
  const Neighbourhoods<2> quads(texels, taps, count);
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
    store(kOpaque ? blend_four(corner, across, down) : blend_four_by_alpha(corner, across, down),
          pixels + i, count - i);
  }
}

template <Filter kFilter>
void sample_quads(const Texels& texels, Run run, const std::int32_t* levels, Pixel* pixels) {
  Taps taps;
  locate<kFilter>(texels, run, levels, taps);
  (texels.opaque() ? blend_quads<true> : blend_quads<false>)(texels, taps, run.count, pixels);
}

/// With the point g past the middle of the four taps, exp(-2 d^2) is proportional to
/// exp(-4), q, q^2 and exp(-4) q^3, for q = exp(4 g).
HWY_INLINE void gaussian_weights(I32 fraction, F32 (&weights)[4]) {
  constexpr float kOuter = 0.018315639F;
  const F32 g = hn::ConvertTo(kF32, fraction) * f32(1.0F / kOneTexel) - f32(0.5F);
  F32 q = f32(1.0F / 120);
  for (const float term : {1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) q = q * g + f32(term);
  q = (q * q) * (q * q);
  const F32 last = f32(kOuter) * q * q * q;
  const F32 scale = f32(1) / (f32(kOuter) + q + q * q + last);
  weights[0] = f32(kOuter) * scale;
  weights[1] = q * scale;
  weights[2] = q * q * scale;
  weights[3] = last * scale;
}

using Block = U32[4][4];

/// Rows, then columns, in 8.8 fixed point. Rounding down throughout loses under a tenth of a level.
HWY_INLINE U32 weigh_opaque(const Block& block, const F32 (&across)[4], const F32 (&down)[4]) {
  const auto share = [](F32 weight)
                         HWY_ATTR { return per_channel(round_small(weight * f32(65535))); };
  const U16 shares[4] = {share(across[0]), share(across[1]), share(across[2]), share(across[3])};
  WidePixels sum{u16(0), u16(0)};
  for (int y = 0; y < 4; ++y) {
    WidePixels row{u16(0), u16(0)};
    for (int x = 0; x < 4; ++x) {
      const U16 pairs = hn::BitCast(kU16, block[y][x]);
      row = {row.rb + hn::MulHigh(hn::ShiftLeft<8>(pairs), shares[x]),
             row.ga + hn::MulHigh(pairs & u16(0xff00), shares[x])};
    }
    const U16 row_share = share(down[y]);
    sum = {sum.rb + hn::MulHigh(row.rb, row_share), sum.ga + hn::MulHigh(row.ga, row_share)};
  }
  return narrow(sum);
}

HWY_INLINE U32 weigh_by_alpha(const Block& block, const F32 (&across)[4], const F32 (&down)[4]) {
  AlphaWeightedSum sum;
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) sum.add(block[y][x], across[x] * down[y]);
  }
  return sum.pixels();
}

template <bool kOpaque>
void sample_gaussian(const Texels& texels, Run run, Pixel* pixels) {
  Taps taps;
  locate<Filter::kGaussian>(texels, run, nullptr, taps);
  const Neighbourhoods<4> blocks(texels, taps, run.count);
  for (int i = 0; i < run.count; i += kLanes) {
    F32 across[4];
    F32 down[4];
    gaussian_weights(hn::Load(kI32, taps.across + i), across);
    gaussian_weights(hn::Load(kI32, taps.down + i), down);
    Block block;
    for (int y = 0; y < 4; ++y) {
      hn::LoadInterleaved4(kU32, &blocks.rows[y][4 * i], block[y][0], block[y][1], block[y][2],
                           block[y][3]);
    }
    store(kOpaque ? weigh_opaque(block, across, down) : weigh_by_alpha(block, across, down),
          pixels + i, run.count - i);
  }
}

/// log2 of the square root of `footprint`, in 256ths: the exponent, and a parabola for the rest.
HWY_INLINE I32 level_of_detail(F32 footprint, int last_level) {
  const I32 bits = hn::BitCast(kI32, clamp(footprint, f32(1), f32(0x1p40F)));
  const F32 mantissa = hn::ConvertTo(kF32, bits & i32(0x7fffff)) * f32(0x1p-23F);
  const F32 log2 = hn::ConvertTo(kF32, hn::ShiftRight<23>(bits) - i32(127)) +
                   mantissa * (f32(1.3466F) - f32(0.3466F) * mantissa);
  return hn::Min(round_small(log2 * f32(128)), i32(last_level * 256));
}

void sample_trilinear(const Texels& texels, Run run, const float* footprint, Pixel* pixels) {
  if (run.count <= 0) return;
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
      return texels.opaque() ? sample_gaussian<true>(texels, run, pixels)
                             : sample_gaussian<false>(texels, run, pixels);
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
