#pragma once

#include <fmt/format.h>

#include "mode13/mode13.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13::mesh_test {

/// `top` and `keys` are empty, or end in a comma.
inline std::string scene_text(Size size, std::string_view objects, std::string_view keys = "",
                              std::string_view top = "") {
  return fmt::format(R"({{"size": [{}, {}], "background": "transparent", {}
      "effect": {{"type": "mesh", {} "objects": [{}]}}}})",
                     size.width, size.height, top, keys, objects);
}

inline Image still(Size size, std::string_view objects, std::string_view keys = "",
                   std::string_view top = "") {
  return Scene::parse(scene_text(size, objects, keys, top)).frame(0);
}

/// A camera for which x and y are pixels, from the bottom left.
inline std::string pixel_camera(Size size) {
  return fmt::format(R"("camera": {{"projection": "orthographic", "view_height": {0},
      "position": [{1}, {2}, 10], "target": [{1}, {2}, 0]}},)",
                     size.height, size.width / 2.0, size.height / 2.0);
}

/// The least rectangle round all that is not transparent.
inline Rect drawn_box(const Image& image) {
  int left = image.width(), top = image.height(), right = 0, bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y) >> 24 == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = std::max(bottom, y + 1);
    }
  }
  return {left, top, right - left, bottom - top};
}

/// The sum of alpha, in whole pixels.
inline double ink(const Image& image) {
  double sum = 0;
  for (const Pixel pixel : image.values()) sum += pixel >> 24;
  return sum / 255;
}

inline double likeness(const Image& a, const Image& b, int levels) {
  return test::share_within(a, levels, [&](int x, int y) { return b.at(x, y); });
}

}  // namespace mode13::mesh_test
