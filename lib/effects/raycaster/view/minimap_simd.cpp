#include "effects/raycaster/view/minimap_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/raycaster/view/minimap_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

// A point is projected onto the screen, and compared with the wall in that column.
void rays_kernel(const raycaster::Sight& sight, raycaster::MapRowPoints points, Pixel color,
                 Pixel* pixels, int count) {
  const F32 ahead_x = f32(static_cast<float>(sight.ahead[0]));
  const F32 ahead_y = f32(static_cast<float>(sight.ahead[1]));
  const F32 focal = f32(static_cast<float>(sight.focal_across));
  const F32 width = f32(static_cast<float>(sight.frame.width));
  const F32 y = f32(points.y);
  for (int i = 0; i < count; i += kLanes) {
    const F32 x = f32(points.x) + counting_from(static_cast<float>(i)) * f32(points.step);
    const F32 distance = x * ahead_x + y * ahead_y;
    const F32 column = (y * ahead_x - x * ahead_y) * focal / distance + width * f32(0.5F);
    const auto in_view = hn::And(distance > f32(0), hn::And(column > f32(0), column < width));
    if (hn::AllFalse(kF32, in_view)) continue;
    const I32 index = hn::ConvertTo(kI32, hn::IfThenElseZero(in_view, column));
    const F32 wall = hn::GatherIndex(kF32, sight.columns.distance.data(), index);
    const auto lit = hn::RebindMask(kU32, hn::And(in_view, distance < wall));
    const U32 beneath = load(pixels + i, count - i);
    store(hn::IfThenElse(lit, over(u32(color), beneath), beneath), pixels + i, count - i);
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(rays_kernel);

void raycaster::light_rays(const Sight& sight, MapRowPoints points, Pixel color,
                           std::span<Pixel> pixels) {
  HWY_DYNAMIC_DISPATCH(rays_kernel)
  (sight, points, color, pixels.data(), static_cast<int>(pixels.size()));
}

}  // namespace mode13
#endif
