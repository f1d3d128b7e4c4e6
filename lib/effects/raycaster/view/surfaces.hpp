#pragma once

#include <vector>

#include "effects/raycaster/view/sight.hpp"
#include "texture/texels.hpp"

// The four kinds of surface, each as one frame sees it, and the kernels that paint them.
namespace mode13::raycaster {

/// At most `kBandRows` whole rows of the frame, from row `top` down.
struct Rows {
  ImageView pixels;
  int top = 0;
};

/// Neighbouring columns whose walls share a texture.
struct WallRun {
  const Texels* texels = nullptr;
  int begin = 0;
  int end = 0;
  int bottom = 0;  ///< Of the tallest column.
};

/// The floor or the ceiling.
struct Plane {
  const Texels* texels = nullptr;
  bool above = false;
  float u = 0;  ///< Under the eye.
  float v = 0;
};

struct Sky {
  const Texels* texels = nullptr;
  Buffer<float> u;  ///< For each column.
  float u_step = 0;
  bool behind_walls = false;  ///< Whether any wall lets it through.
};

/// A sprite on the screen. Its texture's corner is at (`left`, `top`), in samples.
struct Billboard {
  const Texels* texels = nullptr;
  Rect area;  ///< What the frame, the floor and the ceiling leave of it.
  float distance = 0;
  float left = 0;
  float top = 0;
  float u_step = 0;
  float v_step = 0;
};

/// `side_shade` multiplies the shaded faces, in 65536ths.
void paint_walls(const Sight& sight, const WallRun& run, int side_shade, Rows rows);
void paint_plane(const Sight& sight, const Plane& plane, Rows rows);
void paint_sky(const Sight& sight, const Sky& sky, Rows rows);
void paint_billboard(const Sight& sight, const Billboard& billboard, Rows rows);

}  // namespace mode13::raycaster
