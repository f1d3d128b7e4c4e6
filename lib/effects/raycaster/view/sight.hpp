#pragma once

#include <array>

#include "core/pixels.hpp"
#include "mode13/buffer.hpp"

namespace mode13::raycaster {

/// The distance of a column whose ray meets no wall.
inline constexpr float kNothingHit = 1e30F;

/// What one frame's rays found: a value for each column, in arrays that vectors can load.
struct Columns {
  Buffer<float> ray_x, ray_y;
  Buffer<float> distance;
  Buffer<float> u;
  Buffer<float> u_step;          ///< How far u moves from one column to the next.
  Buffer<std::int32_t> bottom;   ///< The wall covers the rows from height - `bottom` up to this.
  Buffer<std::int32_t> shaded;   ///< 1 for a face that looks east or west.
  Buffer<std::int32_t> texture;  ///< Negative where there is no wall.
};

/// One frame's projection, and all that does not depend on a texture.
struct Sight {
  Size frame;
  std::array<double, 2> eye{};
  std::array<double, 2> ahead{};  ///< A unit vector.
  double focal = 1;               ///< In rows.
  double focal_across = 1;        ///< In columns.
  Fog fog;                        ///< Of no density if the scene has none.
  Columns columns;

  /// How far to the right of `ahead` a column looks, for each unit of distance.
  double slope(int x) const { return (x + 0.5 - frame.width / 2.0) / focal_across; }
};

}  // namespace mode13::raycaster
