// The values that vary across a triangle, set up for a vector of triangles at a time.
#if defined(MODE13_MESH_VARYINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_VARYINGS_INL
#undef MODE13_MESH_VARYINGS_INL
#else
#define MODE13_MESH_VARYINGS_INL
#endif

#include "effects/mesh/raster/fragments.hpp"
#include "effects/mesh/raster/lighting-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

/// Where each value begins in a table of them.
enum Slot {
  kDepth = 0,
  kUv = 1,
  kColor = kUv + 2,
  kNormal = kColor + 4,
  kDiffuse = kNormal + 3,
  kShine = kDiffuse + 3,
  /// du/dx, dv/dx, du/dy and dv/dy. Times the square of the depth, they too are linear.
  kUvSlopes = kShine + 3,
  kSlotCount = kUvSlopes + 4,
};

/// For each run of some fragments, the plane of each value that their part needs. Values that are
/// linear in space are multiplied by the depth, which makes them linear on the screen.
class Varyings {
 public:
  void set_up(const Shot& shot, const Fragments& fragments, Lighting& lighting) {
    shot_ = &shot;
    part_ = fragments.part;
    runs_ = std::span(fragments.runs).first(fragments.run_count);
    screen_slots_.clear();
    space_slots_.clear();
    const Part& part = *part_;
    const bool perspective = !shot.lens.orthographic;
    gather_screen();
    if (part.texels) gather(part.mesh->uvs.data(), corners_ + kUv);
    if (!part.mesh->colors.empty()) gather_colors();
    if (needs_normals(part.shading)) gather_normals();
    if (part.shading == Shading::kFlat || part.shading == Shading::kGouraud)
      light_corners(lighting);

    add_planes(kDepth, 1, false);
    if (part.texels) add_planes(kUv, 2, perspective && !part.affine);
    if (part.texels && part.texels->mipmapped()) add_uv_slopes(perspective && !part.affine);
    if (!part.mesh->colors.empty()) add_planes(kColor, 4, perspective);
    if (part.shading >= Shading::kPhong) {
      add_planes(kNormal, 3, perspective);
    } else if (part.shading != Shading::kNone) {
      add_planes(kDiffuse, part.specular > 0 ? 6 : 3,
                 perspective && part.shading != Shading::kFlat);
    }
  }

  /// The values in use, apart from the depth: those that are ready once interpolated, and those
  /// that must then be divided by the depth.
  std::span<const int> screen_slots() const { return screen_slots_; }
  std::span<const int> space_slots() const { return space_slots_; }

  HWY_INLINE Plane<F32> plane(int slot, int run) const {
    return {f32(planes_[slot][0][run]), f32(planes_[slot][1][run]), f32(planes_[slot][2][run])};
  }

 private:
  /// Three numbers for each run: one a corner, or those of a plane.
  using Triples = float[3][Fragments::kMostRuns];

  int run_count() const { return static_cast<int>(runs_.size()); }

  /// Three values in a row, at corner `k`.
  static Rows at_corner(Triples* values, int k) { return {values[0][k], 3 * Fragments::kMostRuns}; }

  static HWY_INLINE Plane<F32> load_plane(const Triples& from, int run) {
    return {hn::Load(kF32, from[0] + run), hn::Load(kF32, from[1] + run),
            hn::Load(kF32, from[2] + run)};
  }
  static HWY_INLINE void store_plane(const Plane<F32>& plane, Triples& to, int run) {
    hn::Store(plane.at_origin, kF32, to[0] + run);
    hn::Store(plane.per_x, kF32, to[1] + run);
    hn::Store(plane.per_y, kF32, to[2] + run);
  }

  void gather_screen() {
    clipped_ = false;
    for (int i = 0; i < run_count(); ++i) {
      const Run& run = runs_[i];
      const Triangle triangle = part_->triangle(run.face->triangle);
      const bool whole = run.face->piece == nullptr;
      clipped_ |= !whole;
      for (int k = 0; k < 3; ++k) {
        vertices_[k][i] = triangle[whole ? run.corners[k] : k];
        corners_[kDepth][k][i] = run.face->corners[run.corners[k]].depth;
      }
      bases_[0][i] = run.basis.second_per_x;
      bases_[1][i] = run.basis.third_per_x;
      bases_[2][i] = run.basis.second_per_y;
      bases_[3][i] = run.basis.third_per_y;
    }
  }

  template <class Vector>
  HWY_INLINE void gather(const Vector* values, Triples* to) {
    for (int i = 0; i < run_count(); ++i) {
      for (int k = 0; k < 3; ++k) {
        const Vector value = values[vertices_[k][i]];
        for (int axis = 0; axis < Vector::length(); ++axis) to[axis][k][i] = value[axis];
      }
    }
  }

  void gather_colors() {
    HWY_ALIGN Pixel colors[Fragments::kMostRuns] = {};
    for (int k = 0; k < 3; ++k) {
      for (int i = 0; i < run_count(); ++i) colors[i] = part_->mesh->colors[vertices_[k][i]];
      for (int i = 0; i < run_count(); i += kLanes) {
        const Channels c = to_channels(hn::Load(kU32, colors + i));
        at_corner(corners_ + kColor, k).set(i, {c.r, c.g, c.b});
        hn::Store(c.a, kF32, corners_[kColor + 3][k] + i);
      }
    }
  }

  /// In camera space, and on the side of the face that is seen.
  void gather_normals() {
    gather(part_->normals.data(), corners_ + kNormal);
    HWY_ALIGN float sides[Fragments::kMostRuns] = {};
    for (int i = 0; i < run_count(); ++i) {
      const Face& face = *runs_[i].face;
      const bool back = (doubled_area(face.corners) > 0) != part_->mirrored;
      const bool reversed = back != ((part_->flags_of(face.triangle) & kNormalsOnBack) != 0);
      sides[i] = static_cast<float>(1 - 2 * int{reversed});
    }
    const glm::mat3 turn = part_->normals_to_camera;
    for (int k = 0; k < 3; ++k) {
      const Rows normals = at_corner(corners_ + kNormal, k);
      for (int i = 0; i < run_count(); i += kLanes) {
        normals.set(i, unit(turn * normals.at(i)) * hn::Load(kF32, sides + i));
      }
    }
  }

  /// The normal on the side of the eye. Edges are scaled first, lest their product overflow.
  HWY_INLINE V3 face_normal(const V3& first_edge, const V3& second_edge, const V3& point) const {
    const V3 normal = unit(cross(unit(first_edge), unit(second_edge)));
    const F32 toward_eye = shot_->lens.orthographic ? normal.z : hn::Neg(dot(normal, point));
    return normal * hn::IfThenElse(toward_eye < f32(0), f32(-1), f32(1));
  }

  /// A flat face is lit at its middle, which stands in for each of its corners.
  void light_corners(Lighting& lighting) {
    const bool flat = part_->shading == Shading::kFlat;
    if (flat || needs_positions(*shot_, *part_)) find_lit_points(flat);
    for (int k = 0; k < (flat ? 1 : 3); ++k) {
      lighting.light(*shot_, *part_,
                     {run_count(), at_corner(corners_ + kNormal, k), at_corner(positions_, k),
                      at_corner(corners_ + kDiffuse, k), at_corner(corners_ + kShine, k)});
    }
    for (int slot = kDiffuse; flat && slot < kShine + 3; ++slot) {
      for (int i = 0; i < run_count(); i += kLanes) {
        const F32 value = hn::Load(kF32, corners_[slot][0] + i);
        store_plane({value, value, value}, corners_[slot], i);
      }
    }
  }

  void find_lit_points(bool flat) {
    gather(part_->positions.data(), positions_);
    const glm::mat3 turn(part_->to_camera);
    const glm::vec3 shift(part_->to_camera[3]);
    const Rows at[] = {at_corner(positions_, 0), at_corner(positions_, 1),
                       at_corner(positions_, 2)};
    for (int i = 0; i < run_count(); i += kLanes) {
      if (!flat) {
        for (const Rows& corner : at) corner.set(i, turn * corner.at(i) + v3(shift));
        continue;
      }
      const V3 first = at[0].at(i);
      const V3 to_second = turn * (at[1].at(i) - first);
      const V3 to_third = turn * (at[2].at(i) - first);
      const V3 middle = turn * first + v3(shift) + (to_second + to_third) * f32(1.0F / 3);
      at[0].set(i, middle);
      at_corner(corners_ + kNormal, 0).set(i, face_normal(to_second, to_third, middle));
    }
  }

  /// Turns the values at the corners of clipped faces into those at the corners of their pieces.
  void follow_clipping(Triples& values, bool in_space) const {
    for (int i = 0; i < run_count(); ++i) {
      const Piece* piece = runs_[i].face->piece;
      if (piece == nullptr) continue;
      const double whole[3] = {values[0][i], values[1][i], values[2][i]};
      for (int k = 0; k < 3; ++k) {
        const auto& shares = (in_space ? piece->shares : piece->screen_shares)[runs_[i].corners[k]];
        values[k][i] = static_cast<float>(whole[0] + (whole[1] - whole[0]) * shares.y +
                                          (whole[2] - whole[0]) * shares.z);
      }
    }
  }

  void add_planes(int first_slot, int count, bool in_space) {
    for (int slot = first_slot; slot < first_slot + count; ++slot) {
      if (slot != kDepth) (in_space ? space_slots_ : screen_slots_).push_back(slot);
      if (clipped_ && slot != kDepth) follow_clipping(corners_[slot], in_space);
      for (int i = 0; i < run_count(); i += kLanes) {
        const auto corner = [&](int k) HWY_ATTR {
          const F32 value = hn::Load(kF32, corners_[slot][k] + i);
          return in_space ? value * hn::Load(kF32, corners_[kDepth][k] + i) : value;
        };
        const F32 first = corner(0);
        const F32 second = corner(1) - first;
        const F32 third = corner(2) - first;
        const auto slope = [&](int row) HWY_ATTR {
          return second * hn::Load(kF32, bases_[row] + i) +
                 third * hn::Load(kF32, bases_[row + 1] + i);
        };
        store_plane({first, slope(0), slope(2)}, planes_[slot], i);
      }
    }
  }

  /// With u = U / D for planes U and D, du/dx = (U_x D - D_x U) / D^2.
  void add_uv_slopes(bool in_space) {
    for (int which = 0; which < 4; ++which) {
      (in_space ? space_slots_ : screen_slots_).push_back(kUvSlopes + which);
      for (int i = 0; i < run_count(); i += kLanes) {
        const Plane<F32> u = load_plane(planes_[kUv + which % 2], i);
        const Plane<F32> d =
            in_space ? load_plane(planes_[kDepth], i) : Plane<F32>{f32(1), f32(0), f32(0)};
        const F32 u_slope = which < 2 ? u.per_x : u.per_y;
        const F32 d_slope = which < 2 ? d.per_x : d.per_y;
        store_plane({u_slope * d.at_origin - d_slope * u.at_origin,
                     u_slope * d.per_x - d_slope * u.per_x, u_slope * d.per_y - d_slope * u.per_y},
                    planes_[kUvSlopes + which], i);
      }
    }
  }

  HWY_ALIGN Triples corners_[kUvSlopes];
  HWY_ALIGN Triples positions_[3];
  HWY_ALIGN Triples planes_[kSlotCount];
  HWY_ALIGN float bases_[4][Fragments::kMostRuns];
  std::uint32_t vertices_[3][Fragments::kMostRuns];
  std::vector<int> screen_slots_, space_slots_;
  const Shot* shot_;
  const PlacedPart* part_;
  std::span<const Run> runs_;
  bool clipped_;
};

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
