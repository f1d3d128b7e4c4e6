#pragma once

#include "codec/read/picture_file.hpp"

namespace mode13 {

/// Builds the frames of a GIF or an APNG from their patches, as browsers do.
class Compositor {
 public:
  /// Starts before the first frame, with a transparent canvas.
  explicit Compositor(Size size) : canvas_(size, 0) {}

  /// Makes the next frame from `patch`, whose decoded pixels are `pixels`.
  void apply(const Patch& patch, ConstImageView pixels);

  const Image& canvas() const { return canvas_; }

 private:
  Image canvas_;
  Rect last_area_;
  Patch::Disposal last_disposal_ = Patch::kKeep;
  Image under_last_;
};

}  // namespace mode13
