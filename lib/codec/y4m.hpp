#pragma once

#include <string>

#include "mode13/fraction.hpp"
#include "mode13/image.hpp"

// YUV4MPEG2 in limited-range BT.601, which is what ffmpeg takes it for. Colour has half the
// resolution, as players need, unless a side is odd: video encoders refuse that.
namespace mode13 {

std::string y4m_header(Size size, Fraction fps);

/// Replaces the content of `frame`. Alpha is ignored.
void encode_y4m_frame(ConstImageView pixels, Bytes& frame);

}  // namespace mode13
