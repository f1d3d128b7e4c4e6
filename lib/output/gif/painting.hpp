#pragma once

#include <memory>
#include <vector>

#include "color/dither.hpp"
#include "output/gif/strip_painter.hpp"

namespace mode13::gif {

/// The work of choosing a patch's symbols and painting them on the canvas.
///
/// A row depends on the same row of the frame before, and on nothing further down. So it is done a
/// band at a time, and frames follow each other down the canvas on separate threads.
class Painting {
 public:
  struct Plan {
    std::shared_ptr<const SourceFrame> frame;
    /// Pixels that equal this frame's stay as they are. Without it, those that are right do.
    std::shared_ptr<const SourceFrame> previous;
    std::shared_ptr<const SourceFrame> next;  ///< If there is one.
    std::shared_ptr<const Ditherer> ditherer;
    ImageView canvas;
    Loss loss;
    bool enlarged = false;
    int pixels_per_strip = 1;
  };

  Plan plan;
  Patch patch;  ///< Its rectangle, spans and table are part of the plan.

  /// What can be done before the canvas is ready.
  void prepare();

  /// Paints the rows of the frame from `top` up to `bottom`, once all those above are done.
  void paint_rows(int top, int bottom);

 private:
  Layers layers_;
  Image dithered_;
  int strip_rows_ = 1;
  std::vector<std::unique_ptr<StripPainter>> painters_;
};

}  // namespace mode13::gif
