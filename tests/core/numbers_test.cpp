#include <cmath>
#include <map>
#include <numbers>

#include "core/effect.hpp"
#include "core/math.hpp"
#include "core/random.hpp"
#include "support/catch.hpp"

namespace mode13 {

TEST_CASE("portable functions agree with the C library", "[core]") {
  constexpr double kTurn = 2 * std::numbers::pi;
  Random random(1, "test");
  double worst = 0;
  for (int i = 0; i < 5000; ++i) {
    const double x = random.unit() * 6 - 3;
    const double y = random.unit() * 6 - 3;
    worst = std::max({worst, std::abs(sin_turns(x) - std::sin(x * kTurn)),
                      std::abs(cos_turns(x) - std::cos(x * kTurn)),
                      std::abs(atan2_turns(y, x) - std::atan2(y, x) / kTurn),
                      std::abs(portable_exp2(x) - std::exp2(x)),
                      std::abs(portable_log2(x + 3.01) - std::log2(x + 3.01)),
                      std::abs(portable_pow(x + 3.01, y) / std::pow(x + 3.01, y) - 1)});
  }
  CHECK(worst < 1e-14);
}

TEST_CASE("quarter turns are exact", "[core]") {
  constexpr std::array kSines{0.0, 1.0, 0.0, -1.0};
  for (int quarter = -8; quarter <= 8; ++quarter) {
    CHECK(sin_degrees(90.0 * quarter) == kSines[(quarter + 8) % 4]);
    CHECK(cos_degrees(90.0 * quarter) == kSines[(quarter + 9) % 4]);
  }
  CHECK(atan2_turns(0, -1) == 0.5);
  CHECK(atan2_turns(-2, 0) == -0.25);
  CHECK(focal_length(kDefaultFov) == 1);
  CHECK(std::abs(focal_length(90) - 0.5) < 1e-15);
}

TEST_CASE("fractions are exact", "[core]") {
  CHECK(Fraction::nearest(0.1) == Fraction(1, 10));
  CHECK(Fraction::nearest(29.97) == Fraction(2997, 100));
  CHECK(Fraction::nearest(30000.0 / 1001) == Fraction(30000, 1001));
  CHECK(Fraction::nearest(-2.5) == Fraction(5, -2));
  CHECK(Fraction(1, 3) + Fraction(1, 6) == Fraction(1, 2));
  CHECK(Fraction(-1, 3).floor() == -1);
  CHECK(Fraction(-1, 3).ceil() == 0);
  CHECK(Fraction(-1, 3).fract() == Fraction(2, 3));
  CHECK(Fraction(5, 2).round() == 3);
}

TEST_CASE("a fraction too fine to hold is rounded, not wrapped", "[core]") {
  Fraction product = 1;
  double expected = 1;
  for (int i = 0; i < 20; ++i) {
    product = product * Fraction(1'000'003 + 2 * i, 1'000'033 + 6 * i);
    expected *= (1'000'003.0 + 2 * i) / (1'000'033 + 6 * i);
  }
  CHECK(std::abs(product.value() - expected) < 1e-12);
}

TEST_CASE("a loop does not repeat its first frame, and a bounce repeats neither end", "[core]") {
  const auto clocks = [](Playback playback) {
    return std::vector{clock_at(playback, 0, 4), clock_at(playback, 1, 4), clock_at(playback, 2, 4),
                       clock_at(playback, 3, 4)};
  };
  CHECK(clocks(Playback::kLoop) == std::vector<Fraction>{0, {1, 4}, {1, 2}, {3, 4}});
  CHECK(clocks(Playback::kOnce) == std::vector<Fraction>{0, {1, 3}, {2, 3}, 1});
  CHECK(clocks(Playback::kBounce) == std::vector<Fraction>{0, {1, 2}, 1, {1, 2}});
  CHECK(clock_at(Playback::kOnce, 0, 1) == 0);
}

TEST_CASE("random streams are SplitMix64, separate, and shuffle without bias", "[core]") {
  CHECK(Random(0, "").next() == 0xe220a8397b1dcdaf);
  CHECK(Random(0, "a").next() != Random(0, "b").next());
  Random random(7, "test");
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 12000; ++i) {
    std::array order{0, 1, 2};
    random.shuffle(order);
    ++counts[order];
  }
  REQUIRE(counts.size() == 6);
  for (const auto& [order, count] : counts) CHECK(std::abs(count - 2000) < 150);
}

}  // namespace mode13
