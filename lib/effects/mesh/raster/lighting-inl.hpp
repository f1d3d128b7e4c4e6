// The lighting model, for a vector of points: faces' centres, vertices or samples.
#if defined(MODE13_MESH_LIGHTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MODE13_MESH_LIGHTING_INL
#undef MODE13_MESH_LIGHTING_INL
#else
#define MODE13_MESH_LIGHTING_INL
#endif

#include <algorithm>
#include <cmath>

#include "effects/mesh/raster/shot.hpp"
#include "effects/mesh/raster/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::raster::HWY_NAMESPACE {

/// Colour = base x diffuse + shine, with white at 1.
struct Lit {
  V3 diffuse, shine;
};

/// `base`^`exponent` within 2e-4, for a base from 0 to about 1. Nothing comes out below 2^-30.
HWY_INLINE F32 power(F32 base, float exponent) {
  // base = 2^e m with m near 1, and log2 m is a series in (m - 1)/(m + 1).
  constexpr std::int32_t kRootHalfBits = 0x3f3504f3;
  const I32 bits = hn::BitCast(kI32, clamp(base, f32(1e-30F), f32(1)));
  const I32 e = hn::ShiftRight<23>(bits - i32(kRootHalfBits));
  const F32 m = hn::BitCast(kF32, bits - hn::ShiftLeft<23>(e));
  const F32 s = (m - f32(1)) / (m + f32(1));
  const F32 log2 = hn::ConvertTo(kF32, e) +
                   s * (f32(2.8853901F) + s * s * (f32(0.9617967F) + s * s * f32(0.5770780F)));

  const F32 scaled = hn::Max(log2 * f32(exponent), f32(-30));
  const I32 whole = hn::NearestInt(scaled);
  const F32 x = (scaled - hn::ConvertTo(kF32, whole)) * f32(0.6931472F);
  const F32 exp =
      f32(1) + x * (f32(1) + x * (f32(0.5F) + x * (f32(1.0F / 6) + x * f32(1.0F / 24))));
  return hn::BitCast(kF32, hn::BitCast(kI32, exp) + hn::ShiftLeft<23>(whole));
}

/// `normal` is a unit vector. `position()` and `to_eye()` are called only if they are needed.
template <class Position, class ToEye>
HWY_INLINE Lit light_up(const Shot& shot, const Part& part, const V3& normal,
                        const Position& position, const ToEye& to_eye) {
  const bool toon = part.shading == Shading::kToon;
  const bool shiny = part.specular > 0;
  const V3 eye = shiny ? to_eye() : normal;
  Lit lit{v3(glm::vec3(shot.ambient)), v3(glm::vec3(0))};
  for (const Light& light : shot.lights) {
    const V3 toward = light.positional ? unit(v3(light.place) - position()) : v3(light.place);
    F32 facing = dot(normal, toward);
    const auto is_lit = facing > f32(0);
    facing = hn::IfThenElseZero(is_lit, facing);
    if (toon) {
      const auto steps = static_cast<float>(part.bands - 1);
      facing = hn::Min(hn::Floor(facing * f32(steps + 1)) * f32(1 / steps), f32(1));
    }
    lit.diffuse = lit.diffuse + v3(light.color) * facing;
    if (!shiny) continue;

    // Most points are far from the highlight: x^n < exp(n (x - 1)), which leaves them no tenth of
    // a level.
    const V3 half = toward + eye;
    const F32 along = dot(normal, half);
    const F32 length_squared = dot(half, half);
    const float strength = part.specular * std::max({light.color.r, light.color.g, light.color.b});
    const float least = 1 - (7 + strength) / (part.shininess + 1e-3F);
    const auto glints =
        hn::And(is_lit, along * hn::Abs(along) >= length_squared * f32(least * std::abs(least)));
    if (hn::AllFalse(kF32, glints)) continue;
    F32 shine = power(along / hn::Sqrt(length_squared), part.shininess);
    if (toon) shine = hn::IfThenElseZero(shine > f32(0.5F), f32(1));
    lit.shine =
        lit.shine + v3(light.color) * hn::IfThenElseZero(glints, shine * f32(part.specular));
  }
  return lit;
}

HWY_INLINE Lit light_point(const Shot& shot, const Part& part, const V3& normal, const V3& point) {
  return light_up(
      shot, part, normal, [&]() HWY_ATTR { return point; },
      [&]() HWY_ATTR {
        return shot.lens.orthographic ? v3({0, 0, 1}) : unit(point * f32(-1));
      });
}

}  // namespace mode13::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
