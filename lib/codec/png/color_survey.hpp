#pragma once

#include <vector>

#include "mode13/image.hpp"

namespace mode13 {

/// As much about a picture's colours as decides how a PNG stores them.
struct ColorSurvey {
  static constexpr std::size_t kMaxColors = 256;

  bool opaque = true;
  bool too_many = false;
  std::vector<Pixel> colors;  ///< Rising. Empty if there are too many.

  void add(const ColorSurvey& other);
};

ColorSurvey survey_colors(ConstImageView pixels);

/// The distinct colours in no order, or nothing if there are over `kMaxColors`.
std::vector<Pixel> find_few_colors(ConstImageView pixels);

}  // namespace mode13
