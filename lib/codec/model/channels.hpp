#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "core/math.hpp"
#include "mode13/color.hpp"

// Conversions between what model files hold and what a `Model` does.
namespace mode13 {

/// From 0..1, clamped.
inline std::uint8_t to_level(double share) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
}

inline Color to_color(glm::dvec4 shares) {
  return {to_level(shares.r), to_level(shares.g), to_level(shares.b), to_level(shares.a)};
}

inline glm::dvec4 to_shares(Color color) {
  return glm::dvec4(color.r, color.g, color.b, color.a) / 255.0;
}

inline Color color_product(Color a, Color b) { return to_color(to_shares(a) * to_shares(b)); }

/// glTF's colours are in linear light.
inline Color from_linear(glm::dvec4 light) {
  for (int i = 0; i < 3; ++i) {
    const double c = std::min(light[i], 1.0);
    light[i] = c <= 0.0031308 ? 12.92 * c : 1.055 * portable_pow(c, 1 / 2.4) - 0.055;
  }
  return to_color(light);
}

inline glm::dvec4 to_linear(Color color) {
  glm::dvec4 light = to_shares(color);
  for (int i = 0; i < 3; ++i) {
    const double c = light[i];
    light[i] = c <= 0.04045 ? c / 12.92 : std::min(1.0, portable_pow((c + 0.055) / 1.055, 2.4));
  }
  return light;
}

/// Every format but glTF has v = 0 at the bottom.
inline glm::vec2 flip_v(glm::vec2 uv) { return {uv.x, 1 - uv.y}; }

}  // namespace mode13
