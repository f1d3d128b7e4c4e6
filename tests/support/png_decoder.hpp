#pragma once

#include <filesystem>
#include <vector>

#include "core/byte_sink.hpp"
#include "mode13/image.hpp"

namespace mode13::test {

/// A PNG as libpng reads it.
struct DecodedPng {
  Image image;
  int color_type = 0;  ///< 2 is RGB, 3 is indexed and 6 is RGBA.
  int depth = 0;
  std::vector<Color> palette;
};

/// Throws on anything that libpng would even warn of.
DecodedPng decode_png(ByteSpan bytes);
DecodedPng decode_png(const std::filesystem::path& file);

}  // namespace mode13::test
