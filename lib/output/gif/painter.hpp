#pragma once

#include "output/gif/patch.hpp"

namespace mode13::gif {

/// Whole frames of what `RowPixels` has a row of.
struct Layers {
  ConstImageView source, reference, goal;
  ImageView canvas;

  RowPixels row(int y) const {
    return {&source.at(0, y), &reference.at(0, y), &goal.at(0, y), &canvas.at(0, y), source.width};
  }
};

/// Chooses the symbols of a patch whose rectangle, extents and table are set, and paints them on
/// the canvas. Where loss is allowed the choice depends on the LZW dictionary, so it compresses as
/// it goes, and leaves the strips unless the patch is to be `enlarged`.
void paint(const Layers& layers, Loss loss, bool enlarged, Patch& patch);

}  // namespace mode13::gif
