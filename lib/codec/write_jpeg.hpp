#pragma once

#include "mode13/image.hpp"

namespace mode13 {

/// Replaces the content of `file`. Alpha is ignored. `quality` is from 1 to 100; above 90, colour
/// keeps its full resolution.
void encode_jpeg(const Image& image, int quality, Bytes& file);

}  // namespace mode13
