#include <cmath>
#include <utility>

#include "effects/mesh/raster/strokes.hpp"
#include "effects/mesh/raster/visibility.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/mesh/raster/visibility_simd.cpp"
#include <hwy/foreach_target.h>

#include "effects/mesh/raster/coverage-inl.hpp"
#include "effects/mesh/raster/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {
namespace {

/// A strip in which a face was, for a time at least, the nearest at some sample.
struct Claim {
  std::int32_t face;
  std::uint16_t x, top, bottom;
};

HWY_INLINE Plane<float> depth_plane(const Face& face, const Basis& basis) {
  return basis.plane(face.corners[0].depth, face.corners[1].depth, face.corners[2].depth);
}

/// A face's depths down a strip. Shading works them out by the same steps, to the same bits.
class DepthWalk {
 public:
  HWY_INLINE DepthWalk(const Plane<float>& plane, const Basis& basis, int x, int y)
      : across_(f32(plane.at_origin) +
                f32(plane.per_x) * counting_from(static_cast<float>(x) - basis.origin_x)),
        per_y_(f32(plane.per_y)),
        down_(f32(static_cast<float>(y) - basis.origin_y)) {}

  HWY_INLINE F32 next_row() {
    const F32 depths = across_ + per_y_ * down_;
    down_ += f32(1);
    return depths;
  }

 private:
  F32 across_, per_y_, down_;
};

/// Opaque faces first only claim samples, and are shaded where their claims still stand at the
/// end. Other faces cannot wait, since what is behind them may show.
class FaceDrawer {
 public:
  FaceDrawer(const Layout& layout, std::span<const Face> faces, Canvas& canvas,
             Buffer<Claim>& claims)
      : layout_(layout), faces_(faces), canvas_(canvas), claims_(claims) {}

  void draw(int index) {
    const Face& face = faces_[index];
    const Part& part = *face.part;
    if (part.alpha == AlphaMode::kOpaque && !part.stroked()) {
      // Blending leaves marks among the owners, so it must be over before anything claims.
      if (std::exchange(queued_at_once_, false)) canvas_.flush();
      return hides(part) ? claim<true>(index) : claim<false>(index);
    }
    if (claim_count_ > 0) settle_claims();
    queued_at_once_ = true;
    if (part.stroked()) return draw_strokes(face, canvas_);
    draw_at_once(face);
  }

  void settle_claims() {
    const std::ptrdiff_t stride = canvas_.stride();
    Basis basis{};
    std::int32_t last_face = -1;
    for (const Claim& claim : std::span(claims_).first(claim_count_)) {
      const Face& face = faces_[claim.face];
      if (std::exchange(last_face, claim.face) != claim.face) basis = Basis::of(face.corners);
      if (layout_.widest_stroke() > 0 && hides(*face.part)) {
        make_way_for_strokes(claim, depth_plane(face, basis));
      }
      if (face.part->primitive == Primitive::kMask) continue;
      const std::int32_t* owners = canvas_.owner_at(claim.x, claim.top);
      const I32 owner = i32(claim.face);
      queue_strip(face, basis, claim.x, claim.top, claim.bottom,
                  [&](int row) HWY_ATTR { return hn::Load(kI32, owners + row * stride) == owner; });
    }
    claim_count_ = 0;
  }

 private:
  /// Whether an opaque part writes its depth.
  bool hides(const Part& part) const {
    return !layout_.shot().painter || part.primitive == Primitive::kMask;
  }

  /// Calls `visit(x, top, bottom, coverage, depths)` for each strip of a face.
  template <class Visit>
  HWY_INLINE void walk(const Face& face, const Basis& basis, const Visit& visit) {
    const Box box = box_of(face.corners).within(canvas_.box());
    const Plane<float> plane = depth_plane(face, basis);
    for_each_strip(face.corners, box, [&](int x, StripWalk coverage) HWY_ATTR {
      visit(x, box.top, box.bottom, coverage, DepthWalk(plane, basis, x, box.top));
    });
  }

  template <bool kHides>
  HWY_INLINE void claim(int index) {
    const std::ptrdiff_t stride = canvas_.stride();
    if (std::ssize(claims_) < claim_count_ + stride) make_room();
    const Face& face = faces_[index];
    walk(face, Basis::of(face.corners),
         [&](int x, int top, int bottom, StripWalk coverage, DepthWalk depths) HWY_ATTR {
           float* held = canvas_.depth_at(x, top);
           std::int32_t* owners = canvas_.owner_at(x, top);
           auto any = hn::FirstN(kF32, 0);
           for (std::ptrdiff_t i = 0, end = (bottom - top) * stride; i < end; i += stride) {
             const F32 depth = depths.next_row();
             const F32 before = hn::Load(kF32, held + i);
             const auto wins = hn::And(coverage.next_row(), depth > before);
             if (kHides) hn::Store(hn::IfThenElse(wins, depth, before), kF32, held + i);
             hn::Store(
                 hn::IfThenElse(hn::RebindMask(kI32, wins), i32(index), hn::Load(kI32, owners + i)),
                 kI32, owners + i);
             any = hn::Or(any, wins);
           }
           claims_[claim_count_] = {index, static_cast<std::uint16_t>(x),
                                    static_cast<std::uint16_t>(top),
                                    static_cast<std::uint16_t>(bottom)};
           claim_count_ += hn::AllFalse(kF32, any) ? 0 : 1;
         });
  }

  void draw_at_once(const Face& face) {
    const std::ptrdiff_t stride = canvas_.stride();
    const Basis basis = Basis::of(face.corners);
    walk(face, basis,
         [&](int x, int top, int bottom, StripWalk coverage, DepthWalk depths) HWY_ATTR {
           const float* held = canvas_.depth_at(x, top);
           queue_strip(face, basis, x, top, bottom, [&](int row) HWY_ATTR {
             const auto nearer = depths.next_row() > hn::Load(kF32, held + row * stride);
             return hn::RebindMask(kI32, hn::And(coverage.next_row(), nearer));
           });
         });
  }

  /// Queues the samples that `shown(row)` picks from each row of a strip.
  template <class Shown>
  HWY_INLINE void queue_strip(const Face& face, const Basis& basis, int x, int top, int bottom,
                              const Shown& shown) {
    std::int32_t* queue = canvas_.open_run(*face.part);
    std::int32_t* end = queue;
    for (int row = 0; row < bottom - top; ++row) {
      end = list_lanes(shown(row), Fragments::place(x, top + row), end);
    }
    canvas_.close_run(face, basis, {0, 1, 2}, static_cast<int>(end - queue));
  }

  /// A line is wider than the edge that it follows, so the faces beside it would hide half of it.
  /// Once faces have settled which of them shows, each steps back by its slope over that width.
  void make_way_for_strokes(const Claim& claim, const Plane<float>& plane) {
    const float reach = static_cast<float>(layout_.widest_stroke() + 1) / 2;
    const F32 step = f32(reach * std::max(std::abs(plane.per_x), std::abs(plane.per_y)));
    for (int y = claim.top; y < claim.bottom; ++y) {
      float* held = canvas_.depth_at(claim.x, y);
      const auto owned = hn::Load(kI32, canvas_.owner_at(claim.x, y)) == i32(claim.face);
      const F32 depth = hn::Load(kF32, held);
      const F32 behind = depth - step - hn::Abs(depth) * f32(0x1p-18F);
      hn::Store(hn::IfThenElse(hn::RebindMask(kF32, owned), behind, depth), kF32, held);
    }
  }

  /// Forgetting the claims that have been lost keeps their number near that of the samples.
  HWY_NOINLINE void make_room() {
    const auto is_lost = [&](const Claim& claim) HWY_ATTR {
      for (int y = claim.top; y < claim.bottom; ++y) {
        const I32 owners = hn::Load(kI32, canvas_.owner_at(claim.x, y));
        if (!hn::AllFalse(kI32, owners == i32(claim.face))) return false;
      }
      return true;
    };
    claim_count_ =
        std::remove_if(claims_.begin(), claims_.begin() + claim_count_, is_lost) - claims_.begin();
    claims_.resize(std::max(std::ssize(claims_), 4 * (claim_count_ + canvas_.stride())));
  }

  const Layout& layout_;
  std::span<const Face> faces_;
  Canvas& canvas_;
  Buffer<Claim>& claims_;
  std::ptrdiff_t claim_count_ = 0;
  bool queued_at_once_ = false;
};

}  // namespace

void select_kernel(const Batch& batch, const Box& box, Buffer<Face>& faces) {
  const PlacedPart& part = *batch.part;
  const auto total = static_cast<int>(batch.items.size());
  std::int32_t chosen[Batch::kTriangles + kLanes];
  for (int first = 0; first < total; first += Batch::kTriangles) {
    std::int32_t* end = chosen;
    for (int i = first; i < std::min(total, first + Batch::kTriangles); i += kLanes) {
      const I32 rows = load(&batch.rows[i], total - i);
      const auto reaches = hn::And((rows & i32(0xffff)) < i32(box.bottom),
                                   hn::ShiftRight<16>(rows) > i32(box.top - 1));
      end = list_lanes(hn::And(reaches, hn::Iota(kI32, 0) < i32(total - i)), i, end);
    }
    faces.resize(faces.size() + (end - chosen));
    Face* face = faces.data() + faces.size() - (end - chosen);
    for (const std::int32_t i : std::span(chosen, end)) {
      const std::uint32_t item = batch.items[i];
      if (item < Batch::kPiece) {
        *face++ = {part.corners(part.triangle(item)), item, &part, nullptr};
      } else {
        const Piece& piece = batch.pieces[item - Batch::kPiece];
        *face++ = {piece.corners, piece.triangle, &part, &piece};
      }
    }
  }
}

void draw_kernel(const Layout& layout, std::span<const Face> faces, int first, Canvas& canvas) {
  thread_local Buffer<Claim> claims;
  FaceDrawer drawer(layout, faces, canvas, claims);
  for (int i = first; i < std::ssize(faces); ++i) drawer.draw(i);
  drawer.settle_claims();
  canvas.flush();
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::raster {

HWY_EXPORT(select_kernel);
HWY_EXPORT(draw_kernel);

void select_faces(const Batch& batch, const Box& box, Buffer<Face>& faces) {
  HWY_DYNAMIC_DISPATCH(select_kernel)(batch, box, faces);
}

void draw_faces(const Layout& layout, std::span<const Face> faces, int first, Canvas& canvas) {
  HWY_DYNAMIC_DISPATCH(draw_kernel)(layout, faces, first, canvas);
}

}  // namespace mode13::raster
#endif
