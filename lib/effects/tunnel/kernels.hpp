#pragma once

#include <span>
#include <vector>

#include "core/pixels.hpp"
#include "texture/texels.hpp"

namespace mode13 {

/// What the tunnel's table depends on. Distances on the screen are in frame heights.
struct TunnelGeometry {
  Size frame;
  float pixel_aspect = 1;
  bool inverse_square = false;
  /// Empty for a circle. Otherwise the turn is cut into equal sectors, starting straight down, in
  /// each of which the wall is flat and r = dx `edge_x` + dy `edge_y`.
  std::vector<float> edge_x, edge_y;
};

/// For samples (x, y), (x + 1, y), ... of a frame whose centre is in its middle: the angle in
/// turns, and 1/r or 1/r^2, to which z is proportional.
void polar_run(const TunnelGeometry& geometry, int x, int y, int count, float* angles,
               float* depths);

/// What turns the table into one frame.
struct TunnelView {
  const Texels* texels = nullptr;
  float z_per_depth = 0;
  float repeats = 0;
  float u_offset = 0;
  float u_per_z = 0;
  float v_offset = 0;
  const Fog* fog = nullptr;
};

/// Colours up to `kRunLength` samples.
void shade_tunnel_run(const TunnelGeometry& geometry, const TunnelView& view, const float* angles,
                      const float* depths, std::span<Pixel> pixels);

}  // namespace mode13
