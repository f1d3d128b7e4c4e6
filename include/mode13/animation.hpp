#pragma once

#include <filesystem>
#include <vector>

#include "mode13/fraction.hpp"
#include "mode13/image.hpp"

namespace mode13 {

inline constexpr int kForever = 0;

/// Whole-number enlargement: each pixel becomes a block of x by y.
struct Scale {
  int x = 1;
  int y = 1;

  friend constexpr bool operator==(Scale, Scale) = default;
};

struct AnimationInfo {
  Size drawn_size;  ///< Before enlargement.
  Scale scale;
  int frames = 1;
  int plays = kForever;
  /// If not empty, every pixel is one of these or transparent, and indexed files keep the order.
  std::vector<Color> palette;
  /// The files it was made from, and those it looked for in vain. No output may replace one.
  std::vector<std::filesystem::path> inputs;

  Size size() const { return {drawn_size.width * scale.x, drawn_size.height * scale.y}; }
};

/// Frames that can be had in any order, from any thread. Every output is written from one.
class Animation {
 public:
  virtual ~Animation() = default;

  virtual const AnimationInfo& info() const = 0;

  /// Seconds from the beginning to frame `index`. `start(frames)` is the whole duration.
  virtual Fraction start(int index) const = 0;

  /// Writes every pixel of `frame`, which has the `drawn_size`. Encoders enlarge it last.
  virtual void draw(int index, ImageView frame) const = 0;

  /// The finished frame, enlarged. The second form reuses the memory of `image`.
  Image frame(int index) const;
  void frame(int index, Image& image) const;
};

}  // namespace mode13
