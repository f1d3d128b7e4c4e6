#include "core/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace mode13 {
namespace {

constexpr double kRadiansPerTurn = 2 * std::numbers::pi;

/// 1, 1/1!, 1/2!, ...
constexpr auto kInverseFactorials = [] {
  std::array<double, 18> terms{1};
  for (std::size_t n = 1; n < terms.size(); ++n) terms[n] = terms[n - 1] / static_cast<double>(n);
  return terms;
}();

/// Taylor series of cos x (`first_power` 0) or of sin x / x (1), for |x| <= pi/4.
double taylor_series(double x, int first_power) {
  double sum = 0;
  for (int n = 16 + first_power; n >= 0; n -= 2) sum = kInverseFactorials[n] - sum * (x * x);
  return sum;
}

/// 1 + y/3 + y^2/5 + ..., which is atanh x / x for y = x^2 and atan x / x for y = -x^2.
double odd_reciprocal_series(double y) {
  double sum = 0;
  for (int n = 25; n > 0; n -= 2) sum = sum * y + 1.0 / n;
  return sum;
}

double sine_from_quadrant(double turns, int quarters_ahead) {
  const double within_turn = turns - std::floor(turns);
  const double quarters = std::floor(within_turn * 4 + 0.5);
  const double x = (within_turn - quarters / 4) * kRadiansPerTurn;
  const int quadrant = (std::isfinite(quarters) ? static_cast<int>(quarters) : 0) + quarters_ahead;
  const double value = quadrant % 2 == 0 ? x * taylor_series(x, 1) : taylor_series(x, 0);
  return quadrant % 4 < 2 ? value : 0 - value;
}

/// For `ratio` in [0, 1]. Halving the angle twice brings it into the series' quick range.
double atan_turns(double ratio) {
  if (ratio == 1) return 0.125;
  for (int i = 0; i < 2; ++i) ratio /= 1 + std::sqrt(1 + ratio * ratio);
  return 4 * ratio * odd_reciprocal_series(-ratio * ratio) / kRadiansPerTurn;
}

}  // namespace

double sin_turns(double turns) { return sine_from_quadrant(turns, 0); }
double cos_turns(double turns) { return sine_from_quadrant(turns, 1); }

double atan2_turns(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) return 0;
  double turns = up > across ? 0.25 - atan_turns(across / up) : atan_turns(up / across);
  if (x < 0) turns = 0.5 - turns;
  return y < 0 ? -turns : turns;
}

double portable_exp2(double x) {
  x = std::clamp(x, -1100.0, 1100.0);
  const double whole = std::floor(x + 0.5);
  const double rest = (x - whole) * std::numbers::ln2;
  double sum = 0;
  for (int n = 14; n >= 0; --n) sum = kInverseFactorials[n] + sum * rest;
  return std::ldexp(sum, static_cast<int>(whole));
}

double portable_log2(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double s = (mantissa - 1) / (mantissa + 1);
  return exponent + 2 * s * odd_reciprocal_series(s * s) / std::numbers::ln2;
}

double portable_pow(double base, double exponent) {
  if (base <= 0) return exponent == 0 ? 1 : 0;
  return portable_exp2(exponent * portable_log2(base));
}

double focal_length(double fov) {
  return fov == kDefaultFov ? 1 : cos_degrees(fov / 2) / sin_degrees(fov / 2) / 2;
}

}  // namespace mode13
