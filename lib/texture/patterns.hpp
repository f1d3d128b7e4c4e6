#pragma once

#include "texture/levels.hpp"

namespace mode13 {

enum class Pattern { kChecker, kBricks, kGrid, kStripes, kXor, kNoise, kPlasma, kGradient };
enum class Direction { kAcross, kDown, kDiagonal };

struct PatternSpec {
  Pattern pattern = Pattern::kChecker;
  Size size{64, 64};
  std::array<int, 2> cells{};  ///< Squares, bricks, stripes or blobs across and down.
  Direction direction = Direction::kAcross;
  int line = 1;  ///< Texels of mortar or grid line.
  int colors = 2;
  int seed = 0;
};

std::array<int, 2> usual_cells(Pattern pattern);
std::vector<Animated<Color>> usual_colors(Pattern pattern);

/// Every pattern tiles, at any size.
Levels draw_pattern(const PatternSpec& spec);

}  // namespace mode13
