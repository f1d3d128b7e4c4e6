#include "color/thresholds.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/random.hpp"

namespace mode13 {
namespace {

ThresholdTile make_bayer() {
  ThresholdTile tile{};
  for (int y = 0; y < kThresholdSide; ++y) {
    for (int x = 0; x < kThresholdSide; ++x) {
      int rank = 0;
      for (int bit = 0; bit < 3; ++bit)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
      tile[y][x] = static_cast<std::uint8_t>(4 * rank + 2);
    }
  }
  return tile;
}

/// The void-filling half of Ulichney's void-and-cluster method: each point goes where the points
/// before it, blurred on a torus, are thinnest, and its rank is its threshold.
ThresholdTile make_blue_noise() {
  constexpr int kSide = kThresholdSide;
  constexpr int kReach = 6;
  constexpr int kTaken = 1 << 30;
  std::array<std::array<int, 2 * kReach + 1>, 2 * kReach + 1> blur{};
  for (int y = -kReach; y <= kReach; ++y) {
    for (int x = -kReach; x <= kReach; ++x) {
      blur[y + kReach][x + kReach] = static_cast<int>(portable_exp2(20 - (x * x + y * y) / 4.0));
    }
  }
  // A little randomness keeps the first points from forming a lattice.
  Random random(0, "blue noise");
  std::array<std::array<int, kSide>, kSide> density{};
  std::array<int, kSide> row_least{};
  for (int y = 0; y < kSide; ++y) {
    for (int& value : density[y]) value = random.below(1 << 13);
    row_least[y] = std::ranges::min(density[y]);
  }

  ThresholdTile tile{};
  for (int rank = 0; rank < kSide * kSide; ++rank) {
    const auto y = std::ranges::min_element(row_least) - row_least.begin();
    const auto x = std::ranges::find(density[y], row_least[y]) - density[y].begin();
    tile[y][x] = static_cast<std::uint8_t>(rank * 256 / (kSide * kSide));
    density[y][x] += kTaken;
    for (int dy = -kReach; dy <= kReach; ++dy) {
      const auto row = (y + dy) & (kSide - 1);
      for (int dx = -kReach; dx <= kReach; ++dx) {
        density[row][(x + dx) & (kSide - 1)] += blur[dy + kReach][dx + kReach];
      }
      int least = INT32_MAX;
      for (const int value : density[row]) least = std::min(least, value);
      row_least[row] = least;
    }
  }
  return tile;
}

}  // namespace

const ThresholdTile& bayer_thresholds() {
  static const ThresholdTile tile = make_bayer();
  return tile;
}

const ThresholdTile& blue_noise_thresholds() {
  static const ThresholdTile tile = make_blue_noise();
  return tile;
}

}  // namespace mode13
