#pragma once

#include "mode13/image.hpp"

// The formats that stb_image_write writes. Each replaces the content of `file`.
namespace mode13 {

/// These have 24 bits a pixel if the picture is opaque, else 32.
void encode_bmp(const Image& image, Bytes& file);
void encode_tga(const Image& image, Bytes& file);

}  // namespace mode13
