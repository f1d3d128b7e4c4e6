#include <memory>

#include "effects/mesh/raster/fragments.hpp"
#include "texture/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/mesh/raster/shade_simd.cpp"
#include <hwy/foreach_target.h>

#include "effects/mesh/raster/varyings-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {
namespace {

/// Colours fragments in passes, each a short loop over all of them.
class Shader {
 public:
  void shade(const Shot& shot, Fragments& fragments) {
    const Part& part = *fragments.part;
    const std::span<Pixel> colors = std::span(fragments.colors).first(fragments.count);
    varyings_.set_up(shot, fragments, lighting_);
    interpolate(shot.lens, fragments);
    if (part.texels) {
      if (part.texels->mipmapped()) find_footprints(shot.lens, part, fragments.count);
      sample(*part.texels, values_[kUv], values_[kUv + 1], footprints_, colors);
    }
    if (part.shading >= Shading::kPhong) light_samples(shot, fragments);
    combine(part, colors);
    if (shot.fog) apply_fog(*shot.fog, distances_, colors);
  }

 private:
  HWY_INLINE F32 value(int slot, int i) const { return hn::Load(kF32, values_[slot] + i); }
  Rows rows(int slot) { return Rows(values_ + slot); }

  static HWY_INLINE F32 x_of(I32 places) { return hn::ConvertTo(kF32, places & i32(0xffff)); }
  static HWY_INLINE F32 y_of(I32 places) { return hn::ConvertTo(kF32, hn::ShiftRight<16>(places)); }

  /// A run's last vector spills into the next run, which then overwrites it.
  HWY_NOINLINE void interpolate(const Lens& lens, Fragments& fragments) {
    const bool orthographic = lens.orthographic;
    const std::span<const int> screen_slots = varyings_.screen_slots();
    const std::span<const int> space_slots = varyings_.space_slots();
    std::ptrdiff_t i = 0;
    for (int index = 0; index < fragments.run_count; ++index) {
      const Run run = fragments.runs[index];
      for (; i < run.end; i += kLanes) {
        const I32 places = hn::LoadU(kI32, &fragments.places[i]);
        const F32 dx = x_of(places) - f32(run.basis.origin_x);
        const F32 dy = y_of(places) - f32(run.basis.origin_y);
        const auto evaluate = [&](int slot) HWY_ATTR {
          const Plane<F32> plane = varyings_.plane(slot, index);
          return plane.at_origin + plane.per_x * dx + plane.per_y * dy;
        };
        const F32 depth = evaluate(kDepth);
        // At the horizon, rounding may take the depth to zero or below.
        const F32 distance = orthographic ? hn::Neg(depth) : f32(1) / hn::Max(depth, f32(1e-30F));
        hn::StoreU(depth, kF32, &fragments.depths[i]);
        hn::StoreU(distance, kF32, distances_ + i);
        for (const int slot : screen_slots) hn::StoreU(evaluate(slot), kF32, values_[slot] + i);
        for (const int slot : space_slots) {
          hn::StoreU(evaluate(slot) * distance, kF32, values_[slot] + i);
        }
      }
      i = run.end;
    }
  }

  void find_footprints(const Lens& lens, const Part& part, int count) {
    const bool in_space = !lens.orthographic && !part.affine;
    const F32 width = f32(static_cast<float>(part.texels->size().width));
    const F32 height = f32(static_cast<float>(part.texels->size().height));
    for (int i = 0; i < count; i += kLanes) {
      const F32 scale = in_space ? hn::Load(kF32, distances_ + i) : f32(1);
      const auto step_squared = [&](int slot) HWY_ATTR {
        const F32 du = value(slot, i) * scale * width;
        const F32 dv = value(slot + 1, i) * scale * height;
        return du * du + dv * dv;
      };
      const F32 across = step_squared(kUvSlopes);
      const F32 down = step_squared(kUvSlopes + 2);
      hn::Store(hn::IfThenElse(across > down, across, down), kF32, footprints_ + i);
    }
  }

  HWY_NOINLINE void light_samples(const Shot& shot, const Fragments& fragments) {
    const int count = fragments.count;
    const Rows normals = rows(kNormal);
    const Rows positions(positions_);
    const bool placed = needs_positions(shot, *fragments.part);
    const Lens lens = shot.lens;
    const glm::vec2 middle = glm::vec2(lens.size.width - 1, lens.size.height - 1) / 2.0F;
    const glm::vec2 per_sample = 1.0 / lens.scale;
    for (int i = 0; i < count; i += kLanes) {
      normals.set(i, unit(normals.at(i)));
      if (!placed) continue;
      const I32 places = hn::Load(kI32, &fragments.places[i]);
      const F32 distance = hn::Load(kF32, distances_ + i);
      const F32 scale = lens.orthographic ? f32(1) : distance;
      positions.set(
          i, {(x_of(places) - f32(middle.x)) * f32(per_sample.x) * scale,
              (f32(middle.y) - y_of(places)) * f32(per_sample.y) * scale, hn::Neg(distance)});
    }
    lighting_.light(shot, *fragments.part,
                    {count, normals, positions, rows(kDiffuse), rows(kShine)});
  }

  /// Multiplies by the vertices' colours. Rounding them keeps a face of one colour from speckling.
  HWY_INLINE Channels tinted(const Channels& c, int i) const {
    const auto share = [&](int k)
                           HWY_ATTR { return hn::Round(value(kColor + k, i)) * f32(1.0F / 255); };
    return {c.r * share(0), c.g * share(1), c.b * share(2), c.a * share(3)};
  }

  /// `colors` comes holding the texels, if there are any.
  HWY_NOINLINE void combine(const Part& part, std::span<Pixel> colors) {
    // Copies cannot alias the stores, so they stay in registers.
    const glm::vec4 own = part.color;
    const AlphaMode alpha = part.alpha;
    const bool textured = part.texels != nullptr;
    const bool colored = !part.mesh->colors.empty();
    const bool lit = part.shading != Shading::kNone;
    const bool shiny = lit && part.specular > 0;
    const F32 cutoff = f32(part.cutoff * 255);
    const F32 full = f32(255);
    const auto in_range = [&](F32 channel) HWY_ATTR { return clamp(channel, f32(0), full); };
    for (int i = 0; i < std::ssize(colors); i += kLanes) {
      Channels base{full, full, full, full};
      if (textured) base = to_channels(hn::Load(kU32, &colors[i]));
      if (colored) base = tinted(base, i);
      V3 color = V3{base.r, base.g, base.b} * v3(own);
      if (lit) color = color * rows(kDiffuse).at(i);
      if (shiny) color = color + rows(kShine).at(i);
      F32 opacity = full;
      if (alpha != AlphaMode::kOpaque) opacity = in_range(base.a * f32(own.a));
      if (alpha == AlphaMode::kCutout) opacity = hn::IfThenElseZero(opacity >= cutoff, full);
      hn::Store(to_pixels({in_range(color.x), in_range(color.y), in_range(color.z), opacity}), kU32,
                &colors[i]);
    }
  }

  HWY_ALIGN float values_[kSlotCount][Fragments::kRoom];
  HWY_ALIGN float distances_[Fragments::kRoom];
  HWY_ALIGN float footprints_[Fragments::kRoom];
  HWY_ALIGN float positions_[3][Fragments::kRoom];
  Lighting lighting_;
  Varyings varyings_;
};

}  // namespace

void shade_kernel(const Shot& shot, Fragments& fragments) {
  // Kept, so that lanes past the last fragment hold old numbers and not uninitialised ones.
  thread_local const auto shader = std::make_unique<Shader>();
  shader->shade(shot, fragments);
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::raster {

HWY_EXPORT(shade_kernel);

void shade(const Shot& shot, Fragments& fragments) {
  HWY_DYNAMIC_DISPATCH(shade_kernel)(shot, fragments);
}

}  // namespace mode13::raster
#endif
