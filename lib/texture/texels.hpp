#pragma once

#include <array>
#include <cstdint>

#include "core/sampling.hpp"
#include "mode13/image.hpp"

namespace mode13 {

/// A picture laid out for the sampler. Each level has a border that is filled by its wrap, so a
/// filter wraps one point and reads the neighbours blindly. Levels share one stride.
class Texels {
 public:
  static constexpr int kBorder = 4;
  static constexpr int kMaxLevels = 16;

  Texels(ConstImageView picture, Sampling sampling);

  Size size() const { return size_; }
  Sampling sampling() const { return sampling_; }
  bool opaque() const { return opaque_; }

  /// Whether it is one texel, so that coordinates do not matter.
  bool solid() const { return size_.area() == 1; }

  /// Whether `sample` needs footprints.
  bool mipmapped() const { return levels_ > 1; }

  int levels() const { return levels_; }
  Size level_size(int level) const;
  ConstImageView level(int level) const;

  const Pixel* data() const { return atlas_.values().data(); }
  int stride() const { return atlas_.width(); }

  /// For each level, the index in `data` of its texel (0, 0).
  const std::int32_t* origins() const { return origins_.data(); }

 private:
  ImageView writable_level(int level);
  void fill_border(int level);

  Size size_;
  Sampling sampling_;
  bool opaque_;
  int levels_ = 1;
  std::array<std::int32_t, kMaxLevels> origins_{};
  Image atlas_;
};

}  // namespace mode13
