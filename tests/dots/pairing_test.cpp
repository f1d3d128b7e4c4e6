#include "dots/pairing.hpp"

#include <cmath>
#include <map>
#include <set>

#include "support/catch.hpp"

namespace mode13 {
namespace {

/// Up to `count` grey dots in distinct cells of `area`.
Dots scattered(int count, Rect area, Random& random) {
  Image picture({area.x + area.width, area.y + area.height}, 0);
  for (int i = 0; i < count; ++i) {
    const int x = area.x + random.below(area.width);
    const int y = area.y + random.below(area.height);
    picture.at(x, y) = kAlphaMask | 0x010101 * random.below(256);
  }
  return find_dots(picture.view(), kTransparent, picture.size());
}

std::multiset<std::tuple<int, int, Pixel>> unordered(const Dots& dots) {
  std::multiset<std::tuple<int, int, Pixel>> set;
  for (const Dot& dot : dots) set.emplace(dot.x, dot.y, dot.color);
  return set;
}

double gap(const Dot& a, const Dot& b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// The least total distance, to within a hundredth of a cell a dot, by an auction in which dots
/// bid up the price of the partner they like best.
double least_distance(const Dots& fewer, const Dots& more) {
  std::vector<double> price(more.size());
  std::vector<int> owner(more.size(), -1);
  for (int newcomer = 0; newcomer < std::ssize(fewer); ++newcomer) {
    for (int bidder = newcomer; bidder >= 0;) {
      double best = 1e9;
      double second = 1e9;
      std::size_t choice = 0;
      for (std::size_t i = 0; i < more.size(); ++i) {
        const double cost = gap(fewer[bidder], more[i]) + price[i];
        second = std::min(second, std::max(cost, best));
        if (cost < best) std::tie(best, choice) = std::pair(cost, i);
      }
      price[choice] += second - best + 0.01;
      std::swap(bidder, owner[choice]);
    }
  }
  double total = 0;
  for (std::size_t i = 0; i < more.size(); ++i) {
    if (owner[i] >= 0) total += gap(fewer[owner[i]], more[i]);
  }
  return total;
}

TEST_CASE("every pairing uses each dot once", "[dots]") {
  Random random(1, "test");
  for (int round = 0; round < 60; ++round) {
    const Dots first = scattered(random.below(4) * 20, {0, 0, 1 + round % 13, 9}, random);
    const Dots second = scattered(random.below(4) * 20, {round % 5, 0, 7, 1 + round % 11}, random);
    Dots from = first;
    Dots to = second;
    pair_dots(from, to, static_cast<Pairing>(round % 3), random);
    REQUIRE(unordered(from) == unordered(first));
    REQUIRE(unordered(to) == unordered(second));
  }
}

TEST_CASE("random pairing has no bias", "[dots]") {
  std::map<std::array<int, 3>, int> seen;
  for (int seed = 0; seed < 6000; ++seed) {
    Dots from{{0, 0}, {1, 0}, {2, 0}};
    Dots to = from;
    Random random(seed, "test");
    pair_dots(from, to, Pairing::kRandom, random);
    std::array<int, 3> partner{};
    for (int i = 0; i < 3; ++i) partner[from[i].x] = to[i].x;
    ++seen[partner];
  }
  REQUIRE(seen.size() == 6);
  for (const auto& entry : seen) CHECK(std::abs(entry.second - 1000) < 120);
}

TEST_CASE("brightness pairs by rank, across all tones", "[dots]") {
  Random random(2, "test");
  Dots from = scattered(50, {0, 0, 40, 40}, random);
  Dots to = scattered(400, {0, 0, 40, 40}, random);
  pair_dots(from, to, Pairing::kBrightness, random);
  bool in_order = true;
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t j = 0; j < from.size(); ++j) {
      in_order &= from[i].color >= from[j].color || to[i].color <= to[j].color;
    }
  }
  CHECK(in_order);
  const auto [darkest, lightest] =
      std::ranges::minmax(std::span(to).first(from.size()), {}, &Dot::color);
  CHECK(unpack(darkest.color).r < 16);
  CHECK(unpack(lightest.color).r > 240);
}

TEST_CASE("nearest is close to the best possible", "[dots]") {
  Random random(3, "test");
  for (const auto& [count, area] : {std::pair{60, Rect{0, 0, 30, 30}},
                                    {100, {0, 0, 30, 30}},
                                    {90, {20, 10, 30, 30}},
                                    {60, {0, 12, 50, 4}}}) {
    Dots from = scattered(60, {0, 0, 30, 30}, random);
    Dots to = scattered(count, area, random);
    const double least =
        from.size() < to.size() ? least_distance(from, to) : least_distance(to, from);
    pair_dots(from, to, Pairing::kNearest, random);
    double total = 0;
    for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) total += gap(from[i], to[i]);
    CAPTURE(count, least);
    CHECK(total < 1.12 * least);
  }
}

TEST_CASE("nearest leaves a dot that is in place", "[dots]") {
  Random random(4, "test");
  Dots to = scattered(500, {0, 0, 33, 31}, random);
  Dots from(to.begin() + 100, to.end());
  pair_dots(from, to, Pairing::kNearest, random);
  CHECK(std::ranges::equal(from, std::span(to).first(from.size()),
                           [](const Dot& a, const Dot& b) { return gap(a, b) == 0; }));
}

}  // namespace
}  // namespace mode13
