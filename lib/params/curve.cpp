#include "params/curve.hpp"

#include <algorithm>

#include "core/math.hpp"

namespace mode13 {
namespace {

double eased(Ease ease, double s) {
  switch (ease) {
    case Ease::kStep: return 0;
    case Ease::kIn: return s * s;
    case Ease::kOut: return 1 - (1 - s) * (1 - s);
    case Ease::kInOut: return s * s * (3 - 2 * s);
    default: return s;
  }
}

/// From `b` at s = 0 to `c` at s = 1.
double catmull_rom(double a, double b, double c, double d, double s) {
  return b + s * (c - a + s * (2 * a - 5 * b + 4 * c - d + s * (3 * (b - c) + d - a))) / 2;
}

}  // namespace

Curve::Curve(std::vector<Key> keys, Ease ease, Interval allowed)
    : keys_(std::move(keys)), ease_(ease) {
  const auto [lowest, highest] = std::ranges::minmax(keys_, {}, &Key::value);
  // The spline's negative weights add up to at most an eighth.
  const double overshoot = ease == Ease::kSpline ? (highest.value - lowest.value) / 8 : 0;
  bounds_ = {std::max(lowest.value - overshoot, allowed.low),
             std::min(highest.value + overshoot, allowed.high)};
}

Curve::Curve(const Wave& wave)
    : bounds_{std::min(wave.min, wave.max), std::max(wave.min, wave.max)}, wave_(wave) {}

double Curve::at(Fraction t) const {
  if (!moves()) return bounds_.low;
  const double value = keys_.empty() ? wave_value(t) : key_value(t.value());
  return std::max(bounds_.low, std::min(value, bounds_.high));
}

double Curve::key_value(double t) const {
  // A fraction and a decimal that are equal round to one double, so boundaries are exact.
  const auto next = std::ranges::upper_bound(keys_, t, {}, &Key::time);
  if (next == keys_.begin()) return keys_.front().value;
  if (next == keys_.end()) return keys_.back().value;
  const auto last = next - 1;
  const double s = (t - last->time) / (next->time - last->time);
  if (ease_ != Ease::kSpline) return last->value + (next->value - last->value) * eased(ease_, s);
  const auto before = last == keys_.begin() ? last : last - 1;
  const auto after = next + 1 == keys_.end() ? next : next + 1;
  return catmull_rom(before->value, last->value, next->value, after->value, s);
}

double Curve::wave_value(Fraction t) const {
  const Fraction phase = (wave_.cycles * t + wave_.phase).fract();
  double level = phase.value();
  if (wave_.shape == WaveShape::kSine) {
    level = (1 + sin_turns(phase.value())) / 2;
  } else if (wave_.shape == WaveShape::kTriangle) {
    const Fraction since_trough = (phase + Fraction(1, 4)).fract();
    level = (2 * std::min(since_trough, 1 - since_trough)).value();
  } else if (wave_.shape == WaveShape::kSquare) {
    level = phase < Fraction(1, 2) ? 1 : 0;
  }
  return wave_.min + (wave_.max - wave_.min) * level;
}

}  // namespace mode13
