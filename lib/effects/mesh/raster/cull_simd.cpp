#include "effects/mesh/raster/clip.hpp"
#include "effects/mesh/raster/cull.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/mesh/raster/cull_simd.cpp"
#include <hwy/foreach_target.h>

#include "effects/mesh/raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {
namespace {

/// Lists the triangles that face the right way, then finds their boxes a vector at a time.
/// No branch depends on a triangle, since none could guess which are kept.
class Culler {
 public:
  static constexpr int kRoom = 256;

  Culler(Batch& batch, Size frame) : batch_(batch), frame_(frame) {
    const PlacedPart& part = *batch.part;
    keeps_ = {!part.cull_back || !part.mirrored,
              part.stroked() && (!part.cull_back || part.by_vertex),
              !part.cull_back || part.mirrored};
  }

  /// Takes `count` items from `first` on, whose corners are `corners_of(i)`. Those that need
  /// clipping go to `unplaced(i)` instead.
  template <class Corners, class Unplaced>
  HWY_INLINE void cull(std::int32_t first, int count, const Corners& corners_of,
                       const Unplaced& unplaced) {
    for (int start = 0; start < count; start += kRoom) {
      std::ptrdiff_t kept = 0;
      for (int i = start; i < std::min(count, start + kRoom); ++i) {
        const ScreenTriangle t = corners_of(i);
        if (HWY_UNLIKELY(!t[0].placed() || !t[1].placed() || !t[2].placed())) {
          unplaced(i);
          continue;
        }
        items_[kept] = first + i;
        for (int k = 0; k < 3; ++k) std::memcpy(&points_[k][2 * kept], &t[k], 2 * sizeof(t[k].x));
        const std::int64_t area = doubled_area(t);
        kept += keeps_[int{area >= 0} + int{area > 0}];
      }
      keep_those_with_samples(static_cast<int>(kept));
    }
  }

 private:
  struct Extent {
    I32 begin, end;
  };

  /// `box_of` along one axis, widened for strokes and kept within the frame.
  HWY_INLINE Extent extent(int i, int axis, int side) const {
    I32 at[3];
    for (int k = 0; k < 3; ++k) {
      const I32 low = hn::Load(kI32, &points_[k][2 * i]);
      const I32 high = hn::Load(kI32, &points_[k][2 * i + kLanes]);
      at[k] = axis == 0 ? hn::ConcatEven(kI32, high, low) : hn::ConcatOdd(kI32, high, low);
    }
    const int reach = batch_.part->stroked() ? batch_.part->stroke_width * kHalfSample + 1 : 0;
    const I32 least = hn::Min(hn::Min(at[0], at[1]), at[2]) + i32(kHalfSample - 1 - reach);
    const I32 most = hn::Max(hn::Max(at[0], at[1]), at[2]) + i32(kHalfSample - 1 + reach);
    return {hn::Max(hn::ShiftRight<kSubpixelBits>(least), i32(0)),
            hn::Min(hn::ShiftRight<kSubpixelBits>(most), i32(side))};
  }

  void keep_those_with_samples(int count) {
    for (auto& points : points_) std::fill_n(points + 2 * count, 2 * kLanes, 0);
    HWY_ALIGN std::int32_t rows[kRoom];
    std::int32_t chosen[kRoom];
    std::int32_t* end = chosen;
    Extent all_x{i32(kNoBox.left), i32(kNoBox.right)};
    Extent all_y = all_x;
    for (int i = 0; i < count; i += kLanes) {
      const Extent x = extent(i, 0, frame_.width);
      const Extent y = extent(i, 1, frame_.height);
      const auto kept =
          hn::And(hn::And(x.begin < x.end, y.begin < y.end), hn::Iota(kI32, 0) < i32(count - i));
      hn::Store(y.begin | hn::ShiftLeft<16>(y.end - i32(1)), kI32, rows + i);
      end = list_lanes(kept, i, end);
      const auto join = [&](Extent& all, const Extent& more) HWY_ATTR {
        all = {hn::IfThenElse(kept, hn::Min(all.begin, more.begin), all.begin),
               hn::IfThenElse(kept, hn::Max(all.end, more.end), all.end)};
      };
      join(all_x, x);
      join(all_y, y);
    }
    batch_.box = batch_.box.joined({hn::GetLane(hn::MinOfLanes(kI32, all_x.begin)),
                                    hn::GetLane(hn::MinOfLanes(kI32, all_y.begin)),
                                    hn::GetLane(hn::MaxOfLanes(kI32, all_x.end)),
                                    hn::GetLane(hn::MaxOfLanes(kI32, all_y.end))});
    std::size_t to = batch_.items.size();
    batch_.items.resize(to + (end - chosen));
    batch_.rows.resize(batch_.items.size());
    for (const std::int32_t i : std::span(chosen, end)) {
      batch_.items[to] = items_[i];
      batch_.rows[to++] = rows[i];
    }
  }

  Batch& batch_;
  Size frame_;
  std::array<bool, 3> keeps_;  ///< Anticlockwise, with no area, clockwise.
  std::int32_t items_[kRoom];
  HWY_ALIGN std::int32_t points_[3][2 * (kRoom + kLanes)];  ///< For each corner, x and y in turn.
};

void clip_into(Batch& batch, const Lens& lens, std::uint32_t index) {
  const PlacedPart& part = *batch.part;
  const Triangle triangle = part.triangle(index);
  const ScreenTriangle projected = part.corners(triangle);
  std::int32_t all_beyond = ~0;
  for (const ScreenVertex& vertex : projected) all_beyond &= vertex.placed() ? 0 : vertex.y;
  if (all_beyond != 0) return;
  std::array<glm::dvec3, 3> corners{};
  for (int i = 0; i < 3; ++i) {
    corners[i] = part.to_camera * glm::dvec4(part.positions[triangle[i]], 1);
  }
  clip_face(lens, corners, projected, index, batch.pieces);
}

}  // namespace

void cull_kernel(Batch& batch, const Lens& lens) {
  const PlacedPart& part = *batch.part;
  const std::uint32_t first = batch.first;
  const std::size_t count = std::min<std::size_t>(part.triangle_count() - first, Batch::kTriangles);
  batch.items.reserve(count);
  batch.rows.reserve(count);
  Culler culler(batch, lens.size);
  culler.cull(
      static_cast<std::int32_t>(first), static_cast<int>(count),
      [&](int i) { return part.corners(part.triangle(first + i)); },
      [&](int i) { clip_into(batch, lens, first + i); });
  culler.cull(
      Batch::kPiece, static_cast<int>(batch.pieces.size()),
      [&](int i) { return batch.pieces[i].corners; }, [](int /*i*/) {});
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::raster {

HWY_EXPORT(cull_kernel);

void fill_batch(Batch& batch, const Lens& lens) { HWY_DYNAMIC_DISPATCH(cull_kernel)(batch, lens); }

}  // namespace mode13::raster
#endif
