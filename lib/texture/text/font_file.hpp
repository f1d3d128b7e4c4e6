#pragma once

#include <cstddef>
#include <filesystem>

#include "core/byte_sink.hpp"

namespace mode13 {

/// Where the first font of a TrueType or OpenType file starts. stb_truetype follows whatever
/// offsets it finds, so a file that is foreign, cut short or damaged is an `Error` here.
std::size_t check_font_file(ByteSpan file, const std::filesystem::path& path);

}  // namespace mode13
