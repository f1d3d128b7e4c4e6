#pragma once

#include "golden/comparison.hpp"
#include "golden/timeline.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Two animations side by side on one timeline. As an animation itself, it shows where they differ.
/// Wholly transparent pixels are alike, since files do not agree on their colour.
class Diff final : public Animation {
 public:
  Diff(Footage a, Footage b, int tolerance);

  /// Frames are numbered as in `a`. Of one that meets several of `b`, the worst meeting counts.
  Comparison compare(const Listener& listener = {});

  /// The frame of this animation in which `compare` found the most pixels to differ.
  int worst_frame() const { return worst_frame_; }

  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override;
  void draw(int index, ImageView frame) const override;

 private:
  Comparison compare_outlines() const;

  Footage a_;
  Footage b_;
  Tolerance tolerance_;
  std::vector<FramePair> pairs_;
  AnimationInfo info_;
  int worst_frame_ = 0;
};

}  // namespace mode13
