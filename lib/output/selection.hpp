#pragma once

#include <vector>

#include "mode13/output.hpp"

namespace mode13 {

/// The frames of an animation that the options select, each as long as it was, and their plays.
class Selection final : public Animation {
 public:
  Selection(const Animation& whole, const OutputOptions& options);

  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override;
  void draw(int index, ImageView frame) const override { whole_.draw(number(index), frame); }

  /// The frame's index in the whole animation.
  int number(int index) const { return is_whole() ? index : numbers_[index]; }
  bool is_whole() const { return info_.frames == whole_.info().frames; }

 private:
  const Animation& whole_;
  AnimationInfo info_;
  std::vector<int> numbers_;
  std::vector<Fraction> starts_;
};

inline Fraction duration_of(const Animation& animation, int index) {
  return animation.start(index + 1) - animation.start(index);
}

}  // namespace mode13
