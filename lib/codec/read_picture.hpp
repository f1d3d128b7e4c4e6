#pragma once

#include <string>
#include <vector>

#include "core/byte_sink.hpp"
#include "mode13/animation.hpp"

namespace mode13 {

/// Every frame of a picture file, upright and composited. A still has one.
struct Picture {
  std::vector<Image> frames;
  std::vector<Fraction> ends;  ///< Seconds from the beginning to the end of each frame.
  int plays = kForever;
};

/// Decodes PNG, APNG, JPEG, GIF, BMP or TGA, told apart by content. An `Error` names `file`.
Picture read_picture(ByteSpan bytes, const std::string& file);

/// The first frame alone.
Image read_image(ByteSpan bytes, const std::string& file);

}  // namespace mode13
