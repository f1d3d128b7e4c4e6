#pragma once

#include "mode13/image.hpp"

namespace mode13 {

enum class Blend { kOver, kAdd, kMultiply, kScreen };

/// Draws `top`, with its alpha times `opacity`, over `bottom`, which has its size. As far as
/// `bottom` is opaque, the colour drawn is the blend of the two; elsewhere it is that of `top`.
void blend_over(ConstImageView top, Blend blend, double opacity, ImageView bottom);

}  // namespace mode13
