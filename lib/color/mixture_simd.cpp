#include <algorithm>

#include "color/mixture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color/mixture_simd.cpp"
#include <hwy/foreach_target.h>

#include "color/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// The entry to move the mean toward, and the share of the way to go.
struct MixStep {
  I32 entry;
  F32 share;
};

HWY_INLINE F32 dot_rgb(const Channels& a, const Channels& b) {
  return a.r * b.r + a.g * b.g + a.b * b.b;
}
HWY_INLINE Channels rgb_between(const Channels& from, const Channels& to) {
  return {to.r - from.r, to.g - from.g, to.b - from.b, from.a};
}

/// A step is worth the squared error that it removes, less a part of the variance that it adds.
/// It must be worth more than `least`.
HWY_INLINE MixStep best_step(std::span<const Pixel> palette, const Channels& color,
                             const Channels& mean, float least) {
  constexpr float kPriceOfContrast = 0.1F;
  const Channels missing = rgb_between(mean, color);
  MixStep best{i32(0), f32(0)};
  F32 best_worth = f32(least);
  for (int i = 0; i < std::ssize(palette); ++i) {
    if ((palette[i] & kAlphaMask) == 0) continue;
    const Channels way = rgb_between(mean, to_channels(u32(palette[i])));
    const F32 along = dot_rgb(way, missing);
    const F32 share = hn::Min(along / hn::Max(dot_rgb(way, way), f32(1)), f32(1));
    const F32 worth = along * (share - f32(kPriceOfContrast) * (f32(1) - share));
    const auto better = hn::And(worth > best_worth, along > f32(0));
    best_worth = hn::IfThenElse(better, worth, best_worth);
    best = {hn::IfThenElse(hn::RebindMask(kI32, better), i32(i), best.entry),
            hn::IfThenElse(better, share, best.share)};
  }
  return best;
}

void mix_colors(std::span<const Pixel> palette, std::span<const Pixel> colors,
                const std::uint8_t* nearest, Mixture* mixtures) {
  const auto colors_of = [&](I32 entries) HWY_ATTR {
    return to_channels(hn::GatherIndex(kU32, palette.data(), entries));
  };
  for (std::ptrdiff_t at = 0; at < std::ssize(colors); at += kLanes) {
    const auto count = std::min<std::ptrdiff_t>(kLanes, std::ssize(colors) - at);
    std::int32_t entries[kLanes] = {};
    float shares[kLanes];
    for (int i = 0; i < count; ++i) {
      entries[i] = nearest[at + i];
      mixtures[at + i] = {{nearest[at + i]}, {1}};
    }
    const Channels color = to_channels(load(&colors[at], count));
    Channels mean = colors_of(hn::LoadU(kI32, entries));
    for (int part = 1; part < Mixture::kParts; ++part) {
      // The first step is always taken, or shades next to an entry would be flattened to it.
      const MixStep step = best_step(palette, color, mean, part == 1 ? -1e9F : 0);
      if (hn::AllTrue(kF32, step.share == f32(0))) break;
      const Channels way = rgb_between(mean, colors_of(step.entry));
      mean = {mean.r + way.r * step.share, mean.g + way.g * step.share, mean.b + way.b * step.share,
              mean.a};
      hn::StoreU(step.entry, kI32, entries);
      hn::StoreU(step.share, kF32, shares);
      for (int i = 0; i < count; ++i) {
        Mixture& mixture = mixtures[at + i];
        for (float& weight : mixture.weights) weight *= 1 - shares[i];
        mixture.entries[part] = static_cast<std::uint8_t>(entries[i]);
        mixture.weights[part] = shares[i];
      }
    }
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(mix_colors);

void find_mixtures(std::span<const Pixel> palette, std::span<const Pixel> colors,
                   const std::uint8_t* nearest, Mixture* mixtures) {
  HWY_DYNAMIC_DISPATCH(mix_colors)(palette, colors, nearest, mixtures);
}

}  // namespace mode13
#endif
