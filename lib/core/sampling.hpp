#pragma once

namespace mode13 {

enum class Wrap { kRepeat, kClamp, kMirror };
enum class Filter { kNearest, kAverage, kBilinear, kGaussian, kMipmap };

/// How a picture is read between and beyond its texels.
struct Sampling {
  Filter filter = Filter::kNearest;
  Wrap wrap_u = Wrap::kRepeat;
  Wrap wrap_v = Wrap::kRepeat;

  friend bool operator==(Sampling, Sampling) = default;
};

}  // namespace mode13
