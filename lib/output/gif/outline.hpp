#pragma once

#include "output/gif/patch.hpp"

namespace mode13::gif {

/// A frame among its neighbours.
struct Succession {
  const SourceFrame* previous;  ///< Without it, every pixel is painted.
  Rect cleared;                 ///< What was cleared after the previous frame.
  const SourceFrame& frame;
  /// Pixels can only turn transparent by clearing the patch before, so that must cover them.
  const SourceFrame* next;
};

/// Sets the patch's rectangle, spans and disposal. Returns how many pixels need painting.
int outline(const Succession& frames, Patch& patch);

/// Has every pixel of the patch's rectangle painted.
void span_whole_rect(Patch& patch);

}  // namespace mode13::gif
