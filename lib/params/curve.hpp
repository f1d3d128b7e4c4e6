#pragma once

#include <vector>

#include "mode13/fraction.hpp"

namespace mode13 {

enum class Ease { kLinear, kStep, kIn, kOut, kInOut, kSpline };
enum class WaveShape { kSine, kTriangle, kSquare, kSaw };

struct Interval {
  double low = 0;
  double high = 0;
};

/// One number as a function of the clock: a constant, keys or a wave.
class Curve {
 public:
  struct Key {
    double time = 0;
    double value = 0;
  };
  struct Wave {
    WaveShape shape = WaveShape::kSine;
    double min = 0;
    double max = 1;
    Fraction cycles = 1;
    Fraction phase = 0;
  };

  Curve(double constant = 0) : bounds_{constant, constant} {}

  /// Times must not fall. A spline is kept within `allowed` where it overshoots its keys.
  Curve(std::vector<Key> keys, Ease ease, Interval allowed);
  explicit Curve(const Wave& wave);

  double at(Fraction t) const;
  bool moves() const { return bounds_.low != bounds_.high; }

  const std::vector<Key>& keys() const { return keys_; }

  /// Holds every value that the curve takes.
  Interval bounds() const { return bounds_; }

 private:
  double key_value(double t) const;
  double wave_value(Fraction t) const;

  Interval bounds_;
  std::vector<Key> keys_;
  Ease ease_ = Ease::kLinear;
  Wave wave_;
};

}  // namespace mode13
