#include <numbers>

#include "effects/tunnel/kernels.hpp"
#include "texture/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/tunnel/kernels_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {
namespace {

constexpr float kTurnsPerRadian = std::numbers::inv_pi_v<float> / 2;

/// atan2(dx, dy) in turns. The polynomial is Abramowitz and Stegun's 4.4.49, good to 2e-8.
HWY_INLINE F32 angle_from_up(F32 dx, F32 dy) {
  constexpr float kCoefficients[] = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                     -0.1420889944F, 0.1999355085F, -0.3333314528F, 1};
  const F32 across = hn::Abs(dx);
  const F32 up = hn::Abs(dy);
  const F32 ratio = hn::Min(across, up) / hn::Max(hn::Max(across, up), f32(1e-30F));
  F32 series = f32(0.0028662257F);
  for (const float coefficient : kCoefficients)
    series = series * (ratio * ratio) + f32(coefficient);
  F32 turns = hn::IfThenElse(ratio == f32(1), f32(0.125F), series * ratio * f32(kTurnsPerRadian));
  turns = hn::IfThenElse(across > up, f32(0.25F) - turns, turns);
  turns = hn::IfThenElse(dy < f32(0), f32(0.5F) - turns, turns);
  return hn::CopySignToAbs(turns, dx);
}

/// The square of the longer step in texels: round the tunnel, or along it.
void find_footprints(const TunnelGeometry& geometry, const TunnelView& view, const float* depths,
                     int count, float* footprints) {
  const auto width = static_cast<float>(view.texels->size().width);
  const auto height = static_cast<float>(view.texels->size().height);
  const float step =
      std::max(geometry.pixel_aspect, 1.0F) / static_cast<float>(geometry.frame.height);
  // With depth = 1/r^n: d(angle) = step / r radians, and dz = n z step / r.
  const float round = step * view.repeats * kTurnsPerRadian * width;
  const float along = step * (geometry.inverse_square ? 2.0F : 1.0F) * view.z_per_depth;
  const float texels_per_z = view.u_per_z * width * view.u_per_z * width + height * height;
  for (int i = 0; i < count; i += kLanes) {
    const F32 depth = load(depths + i, count - i);
    const F32 inverse_r_squared = geometry.inverse_square ? depth : depth * depth;
    const F32 radial = depth * depth * f32(along * along * texels_per_z);
    hn::Store(inverse_r_squared * hn::Max(f32(round * round), radial), kF32, footprints + i);
  }
}

}  // namespace

void polar_kernel(const TunnelGeometry& geometry, int x, int y, int count, float* angles,
                  float* depths) {
  const auto height = static_cast<float>(geometry.frame.height);
  const auto sectors = static_cast<int>(geometry.edge_x.size());
  // Measured in samples, which keeps dx and dy exact for square pixels.
  const F32 dy = f32(height / 2 - static_cast<float>(y) - 0.5F);
  F32 column = counting_from(static_cast<float>(2 * x + 1 - geometry.frame.width) / 2);
  for (int i = 0; i < count; i += kLanes, column += f32(kLanes)) {
    const F32 dx = column * f32(geometry.pixel_aspect);
    const F32 angle = angle_from_up(dx, dy);
    F32 r;
    if (sectors == 0) {
      r = hn::Sqrt(dx * dx + dy * dy);
    } else {
      const F32 place = (angle + f32(0.5F)) * f32(static_cast<float>(sectors));
      const I32 sector = hn::Min(hn::ConvertTo(kI32, place), i32(sectors - 1));
      r = dx * hn::GatherIndex(kF32, geometry.edge_x.data(), sector) +
          dy * hn::GatherIndex(kF32, geometry.edge_y.data(), sector);
    }
    const F32 inverse = f32(height) / hn::Max(r, f32(1));
    store(angle, angles + i, count - i);
    store(geometry.inverse_square ? inverse * inverse : inverse, depths + i, count - i);
  }
}

void shade_kernel(const TunnelGeometry& geometry, const TunnelView& view, const float* angles,
                  const float* depths, std::span<Pixel> pixels) {
  HWY_ALIGN float u[kRunLength];
  HWY_ALIGN float v[kRunLength];
  HWY_ALIGN float z[kRunLength];
  HWY_ALIGN float footprints[kRunLength];
  const auto count = static_cast<int>(pixels.size());
  const TunnelView at = view;  // A copy cannot alias the stores, so it stays in registers.
  for (int i = 0; i < count; i += kLanes) {
    const F32 distance = load(depths + i, count - i) * f32(at.z_per_depth);
    const F32 round = load(angles + i, count - i) * f32(at.repeats) + f32(at.u_offset);
    hn::Store(round + distance * f32(at.u_per_z), kF32, u + i);
    hn::Store(distance + f32(at.v_offset), kF32, v + i);
    hn::Store(distance, kF32, z + i);
  }
  if (view.texels->mipmapped()) find_footprints(geometry, view, depths, count, footprints);
  sample(*view.texels, u, v, footprints, pixels);
  if (view.fog != nullptr) apply_fog(*view.fog, z, pixels);
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(polar_kernel);
HWY_EXPORT(shade_kernel);

void polar_run(const TunnelGeometry& geometry, int x, int y, int count, float* angles,
               float* depths) {
  HWY_DYNAMIC_DISPATCH(polar_kernel)(geometry, x, y, count, angles, depths);
}

void shade_tunnel_run(const TunnelGeometry& geometry, const TunnelView& view, const float* angles,
                      const float* depths, std::span<Pixel> pixels) {
  HWY_DYNAMIC_DISPATCH(shade_kernel)(geometry, view, angles, depths, pixels);
}

}  // namespace mode13
#endif
