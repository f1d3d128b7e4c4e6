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
    shot_ = &shot;
    part_ = fragments.part;
    count_ = fragments.count;
    perspective_ = !shot.lens.orthographic;
    textured_ = part_->texels != nullptr;
    colored_ = !part_->mesh->colors.empty();
    varyings_.set_up(shot, fragments, lighting_);
    interpolate(fragments);
    find_distances(fragments);
    const std::span<Pixel> colors = std::span(fragments.colors).first(count_);
    if (textured_) sample_texture(colors);
    if (part_->shading >= Shading::kPhong) light_samples(fragments);
    combine(colors.data());
    if (shot.fog) apply_fog(*shot.fog, distances_, colors);
  }

 private:
  HWY_INLINE F32 value(int slot, int i) const { return hn::Load(kF32, values_[slot] + i); }
  Rows rows(int slot) { return Rows(values_ + slot); }

  /// What undoes the multiplication by depth of a value that is linear in space.
  HWY_INLINE F32 per_depth(int i, bool in_space = true) const {
    return in_space && perspective_ ? hn::Load(kF32, distances_ + i) : f32(1);
  }

  static HWY_INLINE F32 x_of(I32 places) { return hn::ConvertTo(kF32, places & i32(0xffff)); }
  static HWY_INLINE F32 y_of(I32 places) { return hn::ConvertTo(kF32, hn::ShiftRight<16>(places)); }

  /// A run's last vector spills into the next run, which then overwrites it.
  void interpolate(const Fragments& fragments) {
    const std::span<const int> slots = varyings_.used();
    for (int index = 0, i = 0; index < fragments.run_count; ++index) {
      const Run& run = fragments.runs[index];
      for (; i < run.end; i += kLanes) {
        const I32 places = hn::LoadU(kI32, &fragments.places[i]);
        const F32 dx = x_of(places) - f32(run.basis.origin_x);
        const F32 dy = y_of(places) - f32(run.basis.origin_y);
        for (const int slot : slots) {
          const Plane<F32> plane = varyings_.plane(slot, index);
          hn::StoreU(plane.at_origin + plane.per_x * dx + plane.per_y * dy, kF32,
                     values_[slot] + i);
        }
      }
      i = run.end;
    }
  }

  void find_distances(Fragments& fragments) {
    for (int i = 0; i < count_; i += kLanes) {
      const F32 depth = value(kDepth, i);
      hn::Store(depth, kF32, &fragments.depths[i]);
      // At the horizon, rounding may take the depth to zero or below.
      const F32 distance =
          perspective_ ? f32(1) / clamp(depth, f32(1e-30F), f32(1e30F)) : hn::Neg(depth);
      hn::Store(distance, kF32, distances_ + i);
    }
  }

  void sample_texture(std::span<Pixel> colors) {
    const Texels& texels = *part_->texels;
    const F32 width = f32(static_cast<float>(texels.size().width));
    const F32 height = f32(static_cast<float>(texels.size().height));
    float* footprints = values_[kUvSlopes];
    for (int i = 0; i < count_; i += kLanes) {
      const F32 scale = per_depth(i, !part_->affine);
      hn::Store(value(kUv, i) * scale, kF32, values_[kUv] + i);
      hn::Store(value(kUv + 1, i) * scale, kF32, values_[kUv + 1] + i);
      if (!texels.mipmapped()) continue;
      const auto step_squared = [&](int slot) HWY_ATTR {
        const F32 du = value(slot, i) * scale * scale * width;
        const F32 dv = value(slot + 1, i) * scale * scale * height;
        return du * du + dv * dv;
      };
      const F32 across = step_squared(kUvSlopes);
      const F32 down = step_squared(kUvSlopes + 2);
      hn::Store(hn::IfThenElse(across > down, across, down), kF32, footprints + i);
    }
    sample(texels, values_[kUv], values_[kUv + 1], footprints, colors);
  }

  void light_samples(const Fragments& fragments) {
    const Rows normals = rows(kNormal);
    for (int i = 0; i < count_; i += kLanes) normals.set(i, unit(normals.at(i) * per_depth(i)));
    if (needs_positions(*shot_, *part_)) find_positions(fragments);
    lighting_.light(*shot_, *part_,
                    {count_, normals, Rows(positions_), rows(kDiffuse), rows(kShine)});
  }

  void find_positions(const Fragments& fragments) {
    const Lens& lens = shot_->lens;
    const glm::vec2 middle = glm::vec2(lens.size.width - 1, lens.size.height - 1) / 2.0F;
    const glm::vec2 per_sample = 1.0 / lens.scale;
    for (int i = 0; i < count_; i += kLanes) {
      const I32 places = hn::Load(kI32, &fragments.places[i]);
      const F32 scale = per_depth(i);
      Rows(positions_)
          .set(i, {(x_of(places) - f32(middle.x)) * f32(per_sample.x) * scale,
                   (f32(middle.y) - y_of(places)) * f32(per_sample.y) * scale,
                   hn::Neg(hn::Load(kF32, distances_ + i))});
    }
  }

  /// The product of the part's colour, the texels in `colors` and the vertices' colours.
  HWY_INLINE Channels base_color(const glm::vec4& own, const Pixel* colors, int i) const {
    Channels base{f32(255), f32(255), f32(255), f32(255)};
    if (textured_) base = to_channels(hn::Load(kU32, colors + i));
    if (colored_) {
      // Rounding keeps a face of one colour from speckling.
      const auto tinted = [&](F32 channel, int k) HWY_ATTR {
        return channel * hn::Round(value(kColor + k, i) * per_depth(i)) * f32(1.0F / 255);
      };
      base = {tinted(base.r, 0), tinted(base.g, 1), tinted(base.b, 2), tinted(base.a, 3)};
    }
    return {base.r * f32(own.r), base.g * f32(own.g), base.b * f32(own.b), base.a * f32(own.a)};
  }

  void combine(Pixel* colors) {
    const glm::vec4 own = part_->color;
    const Shading shading = part_->shading;
    const AlphaMode alpha = part_->alpha;
    const bool shiny = part_->specular > 0;
    const F32 cutoff = f32(part_->cutoff * 255);
    const auto in_range = [](F32 channel) HWY_ATTR { return clamp(channel, f32(0), f32(255)); };
    for (int i = 0; i < count_; i += kLanes) {
      const Channels base = base_color(own, colors, i);
      V3 color{base.r, base.g, base.b};
      if (shading != Shading::kNone) {
        const V3 diffuse = rows(kDiffuse).at(i);
        color = {color.x * diffuse.x, color.y * diffuse.y, color.z * diffuse.z};
        if (shiny) color = color + rows(kShine).at(i) * f32(255);
        if (shading == Shading::kGouraud) color = color * per_depth(i);
      }
      F32 opacity = f32(255);
      if (alpha == AlphaMode::kCutout) opacity = hn::IfThenElseZero(base.a >= cutoff, opacity);
      if (alpha == AlphaMode::kBlend) opacity = in_range(base.a);
      hn::Store(to_pixels({in_range(color.x), in_range(color.y), in_range(color.z), opacity}), kU32,
                colors + i);
    }
  }

  HWY_ALIGN float values_[kSlotCount][Fragments::kRoom];
  HWY_ALIGN float distances_[Fragments::kRoom];
  HWY_ALIGN float positions_[3][Fragments::kRoom];
  Lighting lighting_;
  Varyings varyings_;
  const Shot* shot_;
  const PlacedPart* part_;
  int count_;
  bool perspective_, textured_, colored_;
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
