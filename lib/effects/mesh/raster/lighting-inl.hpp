// The lighting model, for rows of points: faces' centres, vertices or samples.
#if defined(MODE13_MESH_LIGHTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_LIGHTING_INL
#undef MODE13_MESH_LIGHTING_INL
#else
#define MODE13_MESH_LIGHTING_INL
#endif

#include <algorithm>
#include <cmath>

#include "effects/mesh/raster/fragments.hpp"
#include "effects/mesh/raster/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

/// Within 2e-6, for a positive number.
HWY_INLINE F32 log2_of(F32 value) {
  // value = 2^e m with m near 1, and log2 m is a series in (m - 1)/(m + 1).
  constexpr std::int32_t kRootHalfBits = 0x3f3504f3;
  const I32 bits = hn::BitCast(kI32, value);
  const I32 e = hn::ShiftRight<23>(bits - i32(kRootHalfBits));
  const F32 m = hn::BitCast(kF32, bits - hn::ShiftLeft<23>(e));
  const F32 s = (m - f32(1)) / (m + f32(1));
  return hn::ConvertTo(kF32, e) +
         s * (f32(2.8853901F) + s * s * (f32(0.9617967F) + s * s * f32(0.5770780F)));
}

/// Within 6e-5 of itself, for a power from -100 to 100.
HWY_INLINE F32 exp2_of(F32 power) {
  const I32 whole = hn::NearestInt(power);
  const F32 x = (power - hn::ConvertTo(kF32, whole)) * f32(0.6931472F);
  const F32 exp = (f32(1) + x) + x * x * (f32(0.5F) + x * (f32(1.0F / 6) + x * f32(1.0F / 24)));
  return hn::BitCast(kF32, hn::BitCast(kI32, exp) + hn::ShiftLeft<23>(whole));
}

/// What is lit, and what comes of it: colour = base x diffuse + shine, in levels up to 255.
struct LitPoints {
  int count;
  Rows normals;    ///< Of unit length.
  Rows positions;  ///< Read only if `needs_positions`.
  Rows diffuse;
  Rows shine;  ///< Written only if the part has highlights.
};

inline bool needs_positions(const Shot& shot, const Part& part) {
  return part.specular > 0 || std::ranges::any_of(shot.lights, &Light::positional);
}

/// Works in several short loops, since in one long one each step would wait for the last.
class Lighting {
 public:
  void light(const Shot& shot, const Part& part, const LitPoints points) {
    const bool shiny = part.specular > 0;
    const bool orthographic = shot.lens.orthographic;
    const V3 ambient = v3(glm::vec3(shot.ambient));
    for (int i = 0; i < points.count; i += kLanes) {
      points.diffuse.set(i, ambient);
      if (!shiny) continue;
      points.shine.set(i, v3({0, 0, 0}));
      Rows(from_eye_).set(i, orthographic ? v3({0, 0, -1}) : unit(points.positions.at(i)));
    }
    for (const Light& light : shot.lights) {
      const int glints = add_diffuse(light, part, points);
      if (glints > 0) add_shine(light, part, points, glints);
    }
  }

 private:
  /// Also lists the vectors in which the light may glint, and returns how many there are.
  int add_diffuse(const Light light, const Part& part, const LitPoints points) {
    const bool shiny = part.specular > 0;
    const auto steps = static_cast<float>(part.shading == Shading::kToon ? part.bands - 1 : 0);
    // Below this cosine x, x^n < exp(n (x - 1)) leaves a highlight under a tenth of a level.
    const float strength = part.specular * std::max({light.color.r, light.color.g, light.color.b});
    const float least = 1 - (7 + strength) / (part.shininess + 1e-3F);
    int glints = 0;
    for (int i = 0; i < points.count; i += kLanes) {
      const V3 normal = points.normals.at(i);
      const V3 toward =
          light.positional ? unit(v3(light.place) - points.positions.at(i)) : v3(light.place);
      F32 facing = dot(normal, toward);
      const auto is_lit = facing > f32(0);
      facing = hn::IfThenElseZero(is_lit, facing);
      if (steps > 0) facing = hn::Min(hn::Floor(facing * f32(steps + 1)) / f32(steps), f32(1));
      points.diffuse.set(i, points.diffuse.at(i) + v3(light.color) * facing);
      if (!shiny) continue;

      const V3 half = toward - Rows(from_eye_).at(i);
      const F32 along = dot(normal, half);
      const F32 cosine_squared = along * hn::Abs(along) / dot(half, half);
      const auto glinting = hn::And(is_lit, cosine_squared >= f32(least * std::abs(least)));
      hn::Store(hn::IfThenElseZero(glinting, clamp(cosine_squared, f32(1e-30F), f32(1))), kF32,
                cosines_squared_ + i);
      glinting_[glints] = i;
      glints += hn::AllFalse(kF32, glinting) ? 0 : 1;
    }
    return glints;
  }

  void add_shine(const Light light, const Part& part, const LitPoints points, int glints) {
    const std::span<const int> vectors(glinting_, glints);
    const F32 exponent = f32(part.shininess / 2);
    for (const int i : vectors) {
      const F32 power = log2_of(hn::Load(kF32, cosines_squared_ + i)) * exponent;
      hn::Store(hn::Max(power, f32(-30)), kF32, powers_ + i);
    }
    const bool toon = part.shading == Shading::kToon;
    const V3 color = v3(light.color * (part.specular * 255));
    for (const int i : vectors) {
      F32 shine = exp2_of(hn::Load(kF32, powers_ + i));
      if (toon) shine = hn::IfThenElseZero(shine > f32(0.5F), f32(1));
      shine = hn::IfThenElseZero(hn::Load(kF32, cosines_squared_ + i) > f32(0), shine);
      points.shine.set(i, points.shine.at(i) + color * shine);
    }
  }

  HWY_ALIGN float from_eye_[3][Fragments::kRoom];
  HWY_ALIGN float cosines_squared_[Fragments::kRoom];  ///< 0 where there is no glint.
  HWY_ALIGN float powers_[Fragments::kRoom];
  int glinting_[Fragments::kRoom / kLanes];
};

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
