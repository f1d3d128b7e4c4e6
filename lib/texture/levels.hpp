#pragma once

#include <cstdint>

#include "params/animated.hpp"
#include "texture/texture.hpp"

namespace mode13 {

/// A picture apart from its colours: `kLevelStep` times i is colour i, and the rest lie between.
using Levels = Grid<std::uint16_t>;
inline constexpr int kLevelStep = 256;
inline constexpr std::size_t kMaxLevelColors = 256;

/// Colours `levels`, which is how patterns, drawings and text can have animated colours.
TextureSource paint(Levels levels, std::vector<Animated<Color>> colors);

}  // namespace mode13
