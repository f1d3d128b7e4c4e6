#pragma once

#include <filesystem>
#include <vector>

#include "mode13/buffer.hpp"
#include "mode13/color.hpp"

namespace mode13 {

/// From 1 to 256 opaque colours, in the file's order. A .gpl, .pal or .hex file is text of any of
/// those kinds, told apart by its first line. Anything else is a picture, which gives each of its
/// colours once, in reading order. An `Error` names `path`, and the line.
std::vector<Color> parse_palette(const Bytes& bytes, const std::filesystem::path& path);

}  // namespace mode13
