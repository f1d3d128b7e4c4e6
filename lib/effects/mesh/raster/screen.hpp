#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "effects/mesh/raster/shot.hpp"

// Geometry on the screen: fixed point, with 256 steps to a sample and y downward.
namespace mode13::raster {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;
inline constexpr int kHalfSample = kSubpixels / 2;

/// How far from the middle of the frame a vertex may lie before it is clipped. At most 2^23, so
/// that the difference of two coordinates is exact in a float.
inline int guard_band(Size frame) {
  return std::max({frame.width, frame.height, 2048}) * kSubpixels;
}

struct ScreenVertex {
  /// The `x` of a vertex that needs clipping. Its `y` has a bit for each plane that it is beyond.
  static constexpr std::int32_t kUnplaced = std::numeric_limits<std::int32_t>::min();

  std::int32_t x, y;
  float depth;

  bool placed() const { return x != kUnplaced; }
};

using ScreenTriangle = std::array<ScreenVertex, 3>;

/// Positive if the corners go clockwise on the screen, which shows the back of a face.
inline std::int64_t doubled_area(const ScreenTriangle& t) {
  return std::int64_t{t[1].x - t[0].x} * (t[2].y - t[0].y) -
         std::int64_t{t[1].y - t[0].y} * (t[2].x - t[0].x);
}

/// The samples from (left, top) up to, but without, (right, bottom).
struct Box {
  int left, top, right, bottom;

  bool empty() const { return std::min(right - left, bottom - top) <= 0; }
  Box within(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  Box joined(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
};

/// Joined with any box, it gives that box.
inline constexpr Box kNoBox{1 << 30, 1 << 30, -(1 << 29), -(1 << 29)};

/// The samples whose centres a triangle may cover.
inline Box box_of(const ScreenTriangle& t) {
  const auto sample = [](std::int32_t at) { return (at + kHalfSample - 1) >> kSubpixelBits; };
  const auto least = [](int a, int b, int c) { return std::min(a, std::min(b, c)); };
  const auto most = [](int a, int b, int c) { return std::max(a, std::max(b, c)); };
  return {sample(least(t[0].x, t[1].x, t[2].x)), sample(least(t[0].y, t[1].y, t[2].y)),
          sample(most(t[0].x, t[1].x, t[2].x)), sample(most(t[0].y, t[1].y, t[2].y))};
}

/// A value that is linear on the screen. `T` is a float, or a vector of them.
template <class T>
struct Plane {
  T at_origin, per_x, per_y;
};

/// How the shares of a triangle's second and third corners grow across the screen.
struct Basis {
  float origin_x, origin_y;  ///< The first corner, less half a sample: x - origin_x is exact.
  float second_per_x, second_per_y;
  float third_per_x, third_per_y;

  static float origin_of(std::int32_t at) {
    return static_cast<float>(at - kHalfSample) * (1.0F / kSubpixels);
  }

  /// For a triangle with some area.
  static Basis of(const ScreenTriangle& t) {
    const float scale = kSubpixels / static_cast<float>(doubled_area(t));
    const auto scaled = [scale](std::int32_t side) { return static_cast<float>(side) * scale; };
    return {origin_of(t[0].x),       origin_of(t[0].y),       scaled(t[2].y - t[0].y),
            scaled(t[0].x - t[2].x), scaled(t[0].y - t[1].y), scaled(t[1].x - t[0].x)};
  }

  Plane<float> plane(float first, float second, float third) const {
    return {first, (second - first) * second_per_x + (third - first) * third_per_x,
            (second - first) * second_per_y + (third - first) * third_per_y};
  }
};

/// A triangle of what is left of a face after clipping.
struct Piece {
  ScreenTriangle corners;
  std::uint32_t triangle;
  float distance;                          ///< Of the whole face, to sort by.
  std::array<glm::vec3, 3> shares;         ///< Of the face's corners in each of these.
  std::array<glm::vec3, 3> screen_shares;  ///< The same, for values linear on the screen.
};

}  // namespace mode13::raster
