#pragma once

#include <compare>
#include <cstdint>

namespace mode13 {

/// A rational number in lowest terms, for clocks and durations that must not drift.
/// A result whose terms would pass 2^62 is rounded to fit.
class Fraction {
 public:
  constexpr Fraction() = default;
  constexpr Fraction(int whole) : numerator_(whole) {}
  Fraction(std::int64_t numerator, std::int64_t denominator);
  Fraction(double) = delete;

  /// The simplest fraction that `value` stands for: 0.1 is 1/10, and 29.97 is 2997/100.
  static Fraction nearest(double value);

  std::int64_t numerator() const { return numerator_; }
  std::int64_t denominator() const { return denominator_; }
  double value() const {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
  }
  std::int64_t floor() const;
  std::int64_t ceil() const;
  std::int64_t round() const;  ///< Halves go up.
  Fraction fract() const;      ///< In [0, 1).

  friend Fraction operator+(Fraction a, Fraction b);
  friend Fraction operator-(Fraction a, Fraction b);
  friend Fraction operator*(Fraction a, Fraction b);
  friend Fraction operator/(Fraction a, Fraction b);
  friend std::strong_ordering operator<=>(Fraction a, Fraction b);
  friend bool operator==(Fraction, Fraction) = default;

 private:
  struct Wide;
  explicit Fraction(Wide wide);

  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
};

}  // namespace mode13
