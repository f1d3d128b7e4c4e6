#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "mode13/color.hpp"

namespace mode13 {

std::span<const std::string_view> builtin_palette_names();

/// Empty unless `name` is one of those.
std::vector<Color> builtin_palette(std::string_view name);

/// `color` as a display with so many `bits` a channel shows it. Full brightness stays 255.
Color with_channel_bits(Color color, int bits);

}  // namespace mode13
