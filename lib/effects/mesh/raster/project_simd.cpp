#include "effects/mesh/raster/project.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/mesh/raster/project_simd.cpp"
#include <hwy/foreach_target.h>

#include "effects/mesh/raster/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {
namespace {

class Projector {
 public:
  Projector(const Lens& lens, const glm::dmat4& to_camera)
      : orthographic_(lens.orthographic),
        near_(static_cast<float>(lens.near)),
        guard_(static_cast<float>(guard_band(lens.size))),
        size_(lens.size) {
    const glm::dvec3 scale(lens.scale.x * kSubpixels, -lens.scale.y * kSubpixels, -1);
    for (int i = 0; i < 3; ++i) turn_[i] = glm::dvec3(to_camera[i]) * scale;
    shift_ = glm::dvec3(to_camera[3]) * scale;
  }

  /// `kLanes` vertices.
  HWY_INLINE void run(const glm::vec3* positions, ScreenVertex* vertices) const {
    V3 position = v3({});
    hn::LoadInterleaved3(kF32, &positions->x, position.x, position.y, position.z);
    const V3 seen = turn_ * position + v3(shift_);
    const F32 depth = orthographic_ ? hn::Neg(seen.z) : f32(1) / seen.z;
    const F32 x = orthographic_ ? seen.x : seen.x * depth;
    const F32 y = orthographic_ ? seen.y : seen.y * depth;
    // Each test fails for NaN.
    const auto placed = hn::And(hn::And(hn::Abs(x) <= f32(guard_), hn::Abs(y) <= f32(guard_)),
                                hn::And(seen.z >= f32(near_), hn::Abs(seen.z) < f32(1e30F)));
    const auto snapped = [&](F32 offset, int side, I32 otherwise) HWY_ATTR {
      const I32 at = hn::NearestInt(hn::IfThenElseZero(placed, offset)) + i32(side * kHalfSample);
      return hn::IfThenElse(hn::RebindMask(kI32, placed), at, otherwise);
    };
    const I32 planes = hn::AllTrue(kF32, placed) ? i32(0) : planes_passed(seen);
    hn::StoreInterleaved3(snapped(x, size_.width, i32(ScreenVertex::kUnplaced)),
                          snapped(y, size_.height, planes), hn::BitCast(kI32, depth), kI32,
                          &vertices->x);
  }

 private:
  HWY_INLINE I32 planes_passed(const V3& seen) const {
    const F32 edge = orthographic_ ? f32(guard_) : seen.z * f32(guard_);
    const auto bit = [](auto mask, int value) HWY_ATTR {
      return hn::IfThenElseZero(hn::RebindMask(kI32, mask), i32(value));
    };
    return bit(seen.z < f32(near_), 1) | bit(seen.x > edge, 2) | bit(seen.x < hn::Neg(edge), 4) |
           bit(seen.y > edge, 8) | bit(seen.y < hn::Neg(edge), 16);
  }

  bool orthographic_;
  float near_;
  float guard_;
  Size size_;
  glm::mat3 turn_;
  glm::vec3 shift_;
};

}  // namespace

void project_kernel(const Lens& lens, const glm::dmat4& to_camera,
                    std::span<const glm::vec3> positions, ScreenVertex* vertices) {
  const Projector projector(lens, to_camera);
  const std::size_t whole = positions.size() / kLanes * kLanes;
  for (std::size_t i = 0; i < whole; i += kLanes) projector.run(&positions[i], vertices + i);

  glm::vec3 last_positions[kLanes] = {};
  ScreenVertex last_vertices[kLanes];
  std::ranges::copy(positions.subspan(whole), last_positions);
  projector.run(last_positions, last_vertices);
  std::copy_n(last_vertices, positions.size() - whole, vertices + whole);
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::raster {

HWY_EXPORT(project_kernel);

void project(const Lens& lens, const glm::dmat4& to_camera, std::span<const glm::vec3> positions,
             ScreenVertex* vertices) {
  HWY_DYNAMIC_DISPATCH(project_kernel)(lens, to_camera, positions, vertices);
}

}  // namespace mode13::raster
#endif
