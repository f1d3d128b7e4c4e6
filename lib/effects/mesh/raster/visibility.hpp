#pragma once

#include "effects/mesh/raster/canvas.hpp"

namespace mode13::raster {

/// Appends the faces of a batch that reach the rows of `box`.
void select_faces(const Batch& batch, const Box& box, Buffer<Face>& faces);

/// Draws the faces from `first` on, in order. Those before it were drawn by an earlier call.
void draw_faces(const Layout& layout, std::span<const Face> faces, int first, Canvas& canvas);

}  // namespace mode13::raster
