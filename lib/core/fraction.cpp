#include "mode13/fraction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mode13 {
namespace {

using Int128 = __int128_t;
constexpr Int128 kLargestTerm = Int128{1} << 62;

Int128 magnitude(Int128 value) { return value < 0 ? -value : value; }

Int128 greatest_divisor(Int128 a, Int128 b) {
  while (b >= kLargestTerm || (a >= kLargestTerm && b != 0)) {
    a %= b;
    std::swap(a, b);
  }
  return b == 0 ? a : std::gcd(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
}

}  // namespace

struct Fraction::Wide {
  Int128 numerator;
  Int128 denominator;
};

Fraction::Fraction(Wide wide) {
  auto [top, bottom] = wide;
  const Int128 divisor = std::max<Int128>(greatest_divisor(magnitude(top), magnitude(bottom)), 1) *
                         (bottom < 0 ? -1 : 1);
  top /= divisor;
  bottom /= divisor;
  while (magnitude(top) >= kLargestTerm || bottom >= kLargestTerm) {
    top /= 2;
    bottom /= 2;
  }
  numerator_ = static_cast<std::int64_t>(top);
  denominator_ = std::max<std::int64_t>(static_cast<std::int64_t>(bottom), 1);
}

Fraction::Fraction(std::int64_t numerator, std::int64_t denominator)
    : Fraction(Wide{numerator, denominator}) {}

Fraction Fraction::nearest(double value) {
  // The continued fraction's convergents, up to the first that matches to twelve digits.
  constexpr double kTolerance = 1e-12;
  constexpr double kLargestQuotient = 1e15;
  Wide before{0, 1};
  Wide best{1, 0};
  for (double rest = std::clamp(value, -kLargestQuotient, kLargestQuotient);;) {
    const double whole = std::floor(rest);
    const auto term = static_cast<std::int64_t>(whole);
    before = {term * best.numerator + before.numerator,
              term * best.denominator + before.denominator};
    std::swap(before, best);
    const Fraction result(best);
    if (std::abs(result.value() - value) <= kTolerance * std::max(1.0, std::abs(value)) ||
        (rest - whole) * kLargestQuotient < 1) {
      return result;
    }
    rest = 1 / (rest - whole);
  }
}

std::int64_t Fraction::floor() const {
  return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0);
}

std::int64_t Fraction::ceil() const { return floor() + (numerator_ % denominator_ != 0 ? 1 : 0); }
std::int64_t Fraction::round() const { return (*this + Fraction(1, 2)).floor(); }
Fraction Fraction::fract() const { return *this - Fraction(floor(), 1); }

Fraction operator+(Fraction a, Fraction b) {
  return Fraction(
      Fraction::Wide{Int128{a.numerator_} * b.denominator_ + Int128{b.numerator_} * a.denominator_,
                     Int128{a.denominator_} * b.denominator_});
}

Fraction operator-(Fraction a, Fraction b) {
  b.numerator_ = -b.numerator_;
  return a + b;
}

Fraction operator*(Fraction a, Fraction b) {
  return Fraction(
      Fraction::Wide{Int128{a.numerator_} * b.numerator_, Int128{a.denominator_} * b.denominator_});
}

Fraction operator/(Fraction a, Fraction b) {
  std::swap(b.numerator_, b.denominator_);
  return a * b;
}

std::strong_ordering operator<=>(Fraction a, Fraction b) {
  return Int128{a.numerator_} * b.denominator_ <=> Int128{b.numerator_} * a.denominator_;
}

}  // namespace mode13
