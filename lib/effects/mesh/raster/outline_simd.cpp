#include <bit>
#include <cmath>

#include "effects/mesh/raster/canvas.hpp"
#include "effects/mesh/raster/outline.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/mesh/raster/outline_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {
namespace {

using namespace mode13::HWY_NAMESPACE;

/// Finds the brinks, samples on the near side of a jump, and spreads the depth of each over a
/// disc. The outline goes wherever that depth is well in front of what is there.
class Outliner {
 public:
  Outliner(const Shot& shot, View<const float> relief, Band band)
      : shot_(shot),
        relief_(relief),
        band_(band),
        radius_(shot.outline->width),
        spread_({band.pixels.width + 2 * radius_ + kLanes, band.pixels.height}, kNoDepth) {
    const auto jump =
        static_cast<float>(shot.outline->step * shot.lens.size.height / shot.lens.scale.y);
    (shot.lens.orthographic ? fixed_jump_ : jump_per_depth_) = jump;
    for (int dy = 0; dy <= radius_; ++dy) {
      // The extra half makes the smallest disc a cross, and rounds the others well.
      const double across = std::sqrt(radius_ * (radius_ + 0.5) - dy * dy);
      half_widths_.push_back(static_cast<int>(across));
    }
  }

  void spread_brinks(int y) {
    const float* row = relief_.row(y).data();
    const float* above = relief_.row(std::max(y - 1, 0)).data();
    const float* below = relief_.row(std::min(y + 1, relief_.height - 1)).data();
    for (int x = 0; x < relief_.width; x += kLanes) {
      const F32 depth = hn::LoadU(kF32, row + x);
      // A surface that slopes away has fallen as far on one side as it has risen on the other.
      const auto is_brink = [&](const float* one, const float* other) HWY_ATTR {
        const F32 a = hn::LoadU(kF32, one + x);
        const F32 b = hn::LoadU(kF32, other + x);
        const F32 rise = hn::Max(hn::Max(a, b) - depth, f32(0));
        return is_jump(depth, hn::Min(a, b) + rise);
      };
      std::uint8_t bytes[8] = {};
      hn::StoreMaskBits(kF32, hn::Or(is_brink(row - 1, row + 1), is_brink(above, below)), bytes);
      for (auto bits = std::bit_cast<std::uint64_t>(bytes); bits != 0; bits &= bits - 1) {
        const int brink = x + std::countr_zero(bits);
        if (brink < relief_.width) spread(brink, y, row[brink]);
      }
    }
  }

  void paint(int y) {
    const float* spread = &spread_.at(radius_, y - band_.top);
    for (int x = 0; x < relief_.width; x += kLanes) {
      const F32 depth = hn::LoadU(kF32, spread + x);
      const auto inked = is_jump(depth, hn::LoadU(kF32, &relief_.at(x, y)));
      if (hn::AllFalse(kF32, inked)) continue;
      Pixel ink[kLanes];
      hn::StoreU(u32(shot_.outline->color), kU32, ink);
      if (shot_.fog) {
        float distances[kLanes];
        hn::StoreU(shot_.lens.orthographic ? hn::Neg(depth) : f32(1) / depth, kF32, distances);
        apply_fog(*shot_.fog, distances, ink);
      }
      Pixel* pixels = &band_.row(y)[x];
      const U32 beneath = load(pixels, relief_.width - x);
      store(
          hn::IfThenElse(hn::RebindMask(kU32, inked), over(hn::LoadU(kU32, ink), beneath), beneath),
          pixels, relief_.width - x);
    }
  }

 private:
  HWY_INLINE hn::Mask<hn::ScalableTag<float>> is_jump(F32 near, F32 far) const {
    return near - far > hn::Abs(near) * f32(jump_per_depth_) + f32(fixed_jump_);
  }

  HWY_INLINE void spread(int x, int y, float depth) {
    for (int row = std::max(y - radius_, band_.top);
         row < std::min(y + radius_ + 1, band_.bottom()); ++row) {
      const int half = half_widths_[std::abs(row - y)];
      float* cells = &spread_.at(x + radius_ - half, row - band_.top);
      for (int i = 0; i <= 2 * half; ++i) cells[i] = std::max(cells[i], depth);
    }
  }

  const Shot& shot_;
  View<const float> relief_;
  Band band_;
  int radius_;
  Grid<float> spread_;
  std::vector<int> half_widths_;
  float jump_per_depth_ = 0;
  float fixed_jump_ = 0;
};

}  // namespace

void outline_kernel(const Shot& shot, View<const float> relief, Band band) {
  Outliner outliner(shot, relief, band);
  const int radius = shot.outline->width;
  for (int y = std::max(band.top - radius, 0); y < std::min(band.bottom() + radius, relief.height);
       ++y) {
    outliner.spread_brinks(y);
  }
  for (int y = band.top; y < band.bottom(); ++y) outliner.paint(y);
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::raster {

HWY_EXPORT(outline_kernel);

void draw_outline(const Shot& shot, View<const float> relief, Band band) {
  HWY_DYNAMIC_DISPATCH(outline_kernel)(shot, relief, band);
}

}  // namespace mode13::raster
#endif
