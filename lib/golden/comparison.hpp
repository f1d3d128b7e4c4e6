#pragma once

#include <optional>
#include <string>
#include <vector>

#include "golden/difference.hpp"
#include "mode13/animation.hpp"

namespace mode13 {

struct FrameDifference {
  int frame = 0;
  std::optional<PixelDifference> measured;  ///< Empty where only a hash was there to compare.
};

/// How an animation differs from what was expected.
struct Comparison {
  std::vector<std::string> mismatches;  ///< Of size, length, timing and plays, in words.
  std::vector<FrameDifference> frames;  ///< Rising.
  int frames_compared = 0;

  bool same() const { return mismatches.empty() && frames.empty(); }

  /// Notes a mismatch unless the two read the same.
  void expect(std::string_view what, const std::string& expected, const std::string& actual);
  void expect_size(Size expected, Size actual);
  void expect_plays(int expected, int actual);

  /// The sum over the frames that were measured.
  PixelDifference total() const;

  /// The mismatches, which frames differ and by how many pixels, in a few lines.
  std::vector<std::string> describe() const;
};

/// `frame 3: 120 pixels differ, by up to 7 of 255`.
std::string describe(const FrameDifference& difference);

}  // namespace mode13
