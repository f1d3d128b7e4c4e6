#pragma once

#include <span>
#include <vector>

#include "codec/png/color_survey.hpp"
#include "codec/png/png_format.hpp"

namespace mode13 {

/// Finds the index of a colour that is known to be in a palette, with no comparison.
struct PerfectHash {
  static constexpr int kShift = 16;

  std::uint32_t multiplier = 0;
  Bytes indices;  ///< By colour times `multiplier`, shifted right by `kShift`.
};

/// The smallest lossless way to store pixels of the surveyed colours.
class PngLayout {
 public:
  /// If `preferred` has all the colours but transparency, indices are those in it.
  PngLayout(const ColorSurvey& survey, std::span<const Color> preferred);

  PngPixelFormat format() const { return format_; }
  std::span<const Pixel> palette() const { return palette_; }
  const PerfectHash& hash() const { return hash_; }

 private:
  PngPixelFormat format_;
  std::vector<Pixel> palette_;
  PerfectHash hash_;
};

}  // namespace mode13
