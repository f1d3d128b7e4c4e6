#include "core/effect.hpp"
#include "effects/raycaster/view/surfaces.hpp"
#include "texture/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/raycaster/view/surfaces_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

// Every surface is painted in strips, one vector wide and one band high. What depends on the
// column then stays in registers, a wall's edge is a mask, and the sampler gets one long run.
HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {
namespace {

using raycaster::Rows;
using raycaster::Sight;

/// Columns from `x` on, each covered from its row `top` up to its row `bottom`.
struct Strip {
  int x;
  I32 top, bottom;
};

struct TexturePoint {
  F32 u, v, footprint;
};

/// `locate(y)` gives a row's points in the texture, and `light(y, pixels)` its final colours.
template <class Locate, class Light>
HWY_INLINE void paint_strip(Rows rows, const Strip& strip, const Texels& texels,
                            const Locate& locate, const Light& light) {
  const I32 top = hn::Max(strip.top, i32(rows.top));
  const I32 bottom = hn::Min(strip.bottom, i32(rows.top + rows.pixels.height));
  const auto covered = top < bottom;
  if (hn::AllFalse(kI32, covered)) return;
  const int first = hn::GetLane(hn::MinOfLanes(kI32, hn::IfThenElse(covered, top, i32(1 << 30))));
  const int end = hn::GetLane(hn::MaxOfLanes(kI32, hn::IfThenElseZero(covered, bottom)));

  HWY_ALIGN float u[kBandRows * kLanes];
  HWY_ALIGN float v[kBandRows * kLanes];
  HWY_ALIGN float footprints[kBandRows * kLanes];
  HWY_ALIGN Pixel colors[kBandRows * kLanes];
  if (!texels.solid()) {
    const bool mipmapped = texels.mipmapped();
    for (int y = first, i = 0; y < end; ++y, i += kLanes) {
      const TexturePoint point = locate(y);
      hn::Store(point.u, kF32, u + i);
      hn::Store(point.v, kF32, v + i);
      if (mipmapped) hn::Store(point.footprint, kF32, footprints + i);
    }
  }
  sample(texels, u, v, footprints, std::span(colors).first((end - first) * kLanes));

  const int left = rows.pixels.width - strip.x;
  Pixel* out = &rows.pixels.at(strip.x, first - rows.top);
  const bool opaque = texels.opaque();
  if (opaque && left >= kLanes &&
      hn::AllTrue(kI32, hn::And(top == i32(first), bottom == i32(end)))) {
    for (int y = first, i = 0; y < end; ++y, i += kLanes, out += rows.pixels.stride) {
      hn::StoreU(light(y, hn::Load(kU32, colors + i)), kU32, out);
    }
    return;
  }
  for (int y = first, i = 0; y < end; ++y, i += kLanes, out += rows.pixels.stride) {
    const U32 beneath = load(out, left);
    const U32 lit = light(y, hn::Load(kU32, colors + i));
    const auto inside = hn::RebindMask(kU32, hn::AndNot(i32(y) < top, i32(y) < bottom));
    store(hn::IfThenElse(inside, opaque ? lit : over(lit, beneath), beneath), out, left);
  }
}

/// The fog at a vector of distances. It is `tint` with the share that does not depend on the pixels
/// worked out once, since a whole row of floor or column of wall is at one distance.
class Haze {
 public:
  HWY_INLINE Haze() : kept_{u16(256), u16(256)}, added_{u16(0), u16(0)} {}

  HWY_INLINE Haze(const Fog& fog, F32 distance) : Haze() {
    const F32 amount = clamp((distance - f32(fog.start)) * f32(fog.density), f32(0), f32(1));
    const I32 weight = hn::NearestInt(amount * f32(256));
    const WidePixels share{per_channel(weight), hn::BitCast(kU16, weight)};  // Alpha gets none.
    const WidePixels color = widen(u32(fog.color));
    kept_ = {u16(256) - share.rb, u16(256) - share.ga};
    added_ = {color.rb * share.rb, color.ga * share.ga};
  }

  HWY_INLINE U32 on(U32 pixels) const {
    const WidePixels wide = widen(pixels);
    return narrow({wide.rb * kept_.rb + added_.rb, wide.ga * kept_.ga + added_.ga});
  }

 private:
  WidePixels kept_, added_;
};

/// Multiplies colours by `factor` / 65536, rounding down.
HWY_INLINE U32 darkened(U32 pixels, U16 factor) {
  const WidePixels wide = widen(pixels);
  const U16 scaled = hn::MulHigh(wide.rb, factor) | hn::ShiftLeft<8>(hn::MulHigh(wide.ga, factor));
  return hn::BitCast(kU32, scaled) | (pixels & u32(kAlphaMask));
}

HWY_INLINE F32 squared(F32 value) { return value * value; }
HWY_INLINE F32 from_int(int value) { return hn::ConvertTo(kF32, i32(value)); }

/// How far the middle of row `y` is below the horizon.
HWY_INLINE float below_horizon(int y, int height) {
  return static_cast<float>(2 * y + 1 - height) / 2;
}

}  // namespace

void walls_kernel(const Sight& sight, const raycaster::WallRun& run, int side_shade, Rows rows) {
  const raycaster::Columns& columns = sight.columns;
  const int height = sight.frame.height;
  const Size size = run.texels->size();
  const U16 shade = u16(static_cast<std::uint16_t>(side_shade));
  for (int x = run.begin; x < run.end; x += kLanes) {
    const int left = run.end - x;
    const I32 bottom = load(&columns.bottom[x], left);
    const F32 distance = load(&columns.distance[x], left);
    const F32 u = load(&columns.u[x], left);
    const F32 v_step = distance * f32(static_cast<float>(1 / sight.focal));
    const F32 footprint = squared(hn::Max(load(&columns.u_step[x], left) * from_int(size.width),
                                          v_step * from_int(size.height)));
    const auto shaded = hn::RebindMask(kU32, load(&columns.shaded[x], left) == i32(1));
    const Haze haze(sight.fog, distance);
    const bool any_shaded = side_shade <= 0xffff && !hn::AllFalse(kU32, shaded);
    paint_strip(
        rows, {x, i32(height) - bottom, bottom}, *run.texels,
        [&](int y) HWY_ATTR {
          return TexturePoint{u, f32(below_horizon(y, height)) * v_step + f32(0.5F), footprint};
        },
        [&](int /*y*/, U32 pixels) HWY_ATTR {
          if (any_shaded) pixels = hn::IfThenElse(shaded, darkened(pixels, shade), pixels);
          return haze.on(pixels);
        });
  }
}

void plane_kernel(const Sight& sight, const raycaster::Plane& plane, Rows rows) {
  const int height = sight.frame.height;
  float distances[kBandRows];
  Haze hazes[kBandRows];
  for (int i = 0; i < rows.pixels.height; ++i) {
    // With an odd height, one row is on the horizon itself.
    const float offset = std::max(std::abs(below_horizon(rows.top + i, height)), 0.25F);
    distances[i] = static_cast<float>(sight.focal / 2 / offset);
    hazes[i] = Haze(sight.fog, f32(distances[i]));
  }
  const F32 eye_u = f32(plane.u);
  const F32 eye_v = f32(plane.v);
  const F32 wide = from_int(plane.texels->size().width);
  const F32 high = from_int(plane.texels->size().height);
  // Squared steps in texels: across for each distance squared, down for its square again.
  const F32 across = squared(wide * f32(static_cast<float>(sight.ahead[1] / sight.focal_across))) +
                     squared(high * f32(static_cast<float>(sight.ahead[0] / sight.focal_across)));
  const F32 row_step = f32(static_cast<float>(2 / sight.focal));
  for (int x = 0; x < sight.frame.width; x += kLanes) {
    const int left = sight.frame.width - x;
    const I32 wall_bottom = load(&sight.columns.bottom[x], left);
    const F32 ray_x = load(&sight.columns.ray_x[x], left);
    const F32 ray_y = load(&sight.columns.ray_y[x], left);
    const F32 down = squared(ray_x * wide * row_step) + squared(ray_y * high * row_step);
    const Strip strip = plane.above
                            ? Strip{x, i32(0), hn::Min(i32(height) - wall_bottom, i32(height / 2))}
                            : Strip{x, hn::Max(wall_bottom, i32(height / 2)), i32(height)};
    paint_strip(
        rows, strip, *plane.texels,
        [&](int y) HWY_ATTR {
          const F32 distance = f32(distances[y - rows.top]);
          return TexturePoint{eye_u + distance * ray_x, eye_v + distance * ray_y,
                              squared(distance) * hn::Max(across, squared(distance) * down)};
        },
        [&](int y, U32 pixels) HWY_ATTR { return hazes[y - rows.top].on(pixels); });
  }
}

void sky_kernel(const Sight& sight, const raycaster::Sky& sky, Rows rows) {
  const int height = sight.frame.height;
  const Size size = sky.texels->size();
  const F32 v_step = f32(2) / from_int(height);
  const F32 footprint =
      squared(hn::Max(f32(sky.u_step) * from_int(size.width), v_step * from_int(size.height)));
  // Staying between the middles of the outer texels keeps the zenith from tinting the horizon.
  const F32 margin = f32(0.5F) / from_int(size.height);
  for (int x = 0; x < sight.frame.width; x += kLanes) {
    const int left = sight.frame.width - x;
    const F32 u = load(&sky.u[x], left);
    const I32 wall_top = i32(height) - load(&sight.columns.bottom[x], sky.behind_walls ? 0 : left);
    paint_strip(
        rows, {x, i32(0), hn::Min(wall_top, i32(height / 2))}, *sky.texels,
        [&](int y) HWY_ATTR {
          const F32 v = (from_int(y) + f32(0.5F)) * v_step;
          return TexturePoint{u, clamp(v, margin, f32(1) - margin), footprint};
        },
        [](int /*y*/, U32 pixels) HWY_ATTR { return pixels; });
  }
}

void billboard_kernel(const Sight& sight, const raycaster::Billboard& billboard, Rows rows) {
  const Rect area = billboard.area;
  const Size size = billboard.texels->size();
  const F32 distance = f32(billboard.distance);
  const F32 v_step = f32(billboard.v_step);
  const Haze haze(sight.fog, distance);
  const F32 first_row = f32(billboard.top - 0.5F);
  const F32 footprint = squared(
      hn::Max(f32(billboard.u_step) * from_int(size.width), v_step * from_int(size.height)));
  for (int x = area.x; x < area.x + area.width; x += kLanes) {
    const int left = area.x + area.width - x;
    // Behind a wall, only what is taller than the wall shows.
    const auto behind = hn::RebindMask(kI32, load(&sight.columns.distance[x], left) < distance);
    const I32 hidden_from =
        i32(sight.frame.height) - hn::IfThenElseZero(behind, load(&sight.columns.bottom[x], left));
    const I32 bottom = hn::IfThenElseZero(hn::Iota(kI32, 0) < i32(left),
                                          hn::Min(hidden_from, i32(area.y + area.height)));
    const F32 u =
        (counting_from(static_cast<float>(x) + 0.5F) - f32(billboard.left)) * f32(billboard.u_step);
    paint_strip(
        rows, {x, i32(area.y), bottom}, *billboard.texels,
        [&](int y) HWY_ATTR {
          return TexturePoint{u, (from_int(y) - first_row) * v_step, footprint};
        },
        [&](int /*y*/, U32 pixels) HWY_ATTR { return haze.on(pixels); });
  }
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {

HWY_EXPORT(walls_kernel);
HWY_EXPORT(plane_kernel);
HWY_EXPORT(sky_kernel);
HWY_EXPORT(billboard_kernel);

void raycaster::paint_walls(const Sight& sight, const WallRun& run, int side_shade, Rows rows) {
  HWY_DYNAMIC_DISPATCH(walls_kernel)(sight, run, side_shade, rows);
}

void raycaster::paint_plane(const Sight& sight, const Plane& plane, Rows rows) {
  HWY_DYNAMIC_DISPATCH(plane_kernel)(sight, plane, rows);
}

void raycaster::paint_sky(const Sight& sight, const Sky& sky, Rows rows) {
  HWY_DYNAMIC_DISPATCH(sky_kernel)(sight, sky, rows);
}

void raycaster::paint_billboard(const Sight& sight, const Billboard& billboard, Rows rows) {
  HWY_DYNAMIC_DISPATCH(billboard_kernel)(sight, billboard, rows);
}

}  // namespace mode13
#endif
