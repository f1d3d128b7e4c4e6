// The core of the rasteriser: which samples a triangle covers, exactly, by the top-left rule.
#if defined(MODE13_MESH_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_COVERAGE_INL
#undef MODE13_MESH_COVERAGE_INL
#else
#define MODE13_MESH_COVERAGE_INL
#endif

#include "core/simd-inl.hpp"
#include "effects/mesh/raster/screen.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

using namespace mode13::HWY_NAMESPACE;

/// Sample (x, y) is inside if at_zero + x per_x + y per_y is not negative.
struct Edge {
  std::int64_t per_x, per_y, at_zero;

  /// The inside is to the right of the way from `a` to `b` if `turn` is 1, to the left if -1.
  HWY_INLINE Edge(const ScreenVertex& a, const ScreenVertex& b, std::int64_t turn)
      : per_x((a.y - b.y) * turn), per_y((b.x - a.x) * turn) {
    // A sample right on the edge is inside only if this is a left edge, or a level one at the top.
    const bool top_or_left = 2 * per_x + (per_y > 0 ? 1 : 0) > 0;
    const std::int64_t exact = per_x * (kHalfSample - a.x) + per_y * (kHalfSample - a.y);
    // Samples are whole steps apart, so rounding down to steps changes the sign at none of them.
    at_zero = (exact - (top_or_left ? 0 : 1)) >> kSubpixelBits;
  }

  HWY_INLINE std::int64_t at(int x, int y) const { return at_zero + x * per_x + y * per_y; }

  HWY_INLINE bool excludes(const Box& box) const {
    return at(per_x > 0 ? box.right - 1 : box.left, per_y > 0 ? box.bottom - 1 : box.top) < 0;
  }
};

/// Walks down a strip of samples that is one vector wide.
class StripWalk {
 public:
  /// Steps are at most 2^24, so an edge changes by less than 2^30 over a strip of 16 x 32. One that
  /// starts beyond that keeps its sign, and may as well start at it: 32 bits do for any triangle.
  HWY_INLINE StripWalk(const Edge (&edges)[3], int x, int y) {
    for (int i = 0; i < 3; ++i) {
      const std::int64_t exact = edges[i].at(x, y);
      const auto start = static_cast<int>(std::min(std::max(exact, -kFar), kFar));
      values_[i] = i32(start) + hn::Iota(kI32, 0) * i32(static_cast<int>(edges[i].per_x));
      steps_[i] = i32(static_cast<int>(edges[i].per_y));
    }
  }

  /// Which samples of the next row are covered.
  HWY_INLINE auto next_row() {
    const auto covered = (values_[0] | values_[1] | values_[2]) > i32(-1);
    for (int i = 0; i < 3; ++i) values_[i] += steps_[i];
    return hn::RebindMask(kF32, covered);
  }

 private:
  static constexpr std::int64_t kFar = 1 << 30;

  I32 values_[3];
  I32 steps_[3];
};

/// Calls `visit(x, walk)` for each strip of `box` that the triangle may touch. Strips start at
/// multiples of `kLanes`, and so may pass the sides of the box, which has 32 rows at most.
template <class Visit>
HWY_INLINE void for_each_strip(const ScreenTriangle& t, const Box& box, const Visit& visit) {
  const std::int64_t turn = (doubled_area(t) >> 63) | 1;
  const Edge edges[3] = {{t[0], t[1], turn}, {t[1], t[2], turn}, {t[2], t[0], turn}};
  // Looking for empty strips pays only where there are several.
  const bool wide = box.right - box.left > 2 * kLanes;
  for (int x = box.left & -kLanes; x < box.right; x += kLanes) {
    const Box strip{x, box.top, x + kLanes, box.bottom};
    if (wide && (edges[0].excludes(strip) || edges[1].excludes(strip) || edges[2].excludes(strip)))
      continue;
    visit(x, StripWalk(edges, x, box.top));
  }
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
