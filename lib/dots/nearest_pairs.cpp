#include "dots/nearest_pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.hpp"
#include "dots/dot_tree.hpp"

// The best pairing takes cubic time. Here each dot takes the nearest partner that is still free,
// and then pairs swap partners wherever that shortens the way.
namespace mode13 {
namespace {

using DotPair = std::array<Dot, 2>;

float distance_between(const Dot& a, const Dot& b) {
  const auto dx = static_cast<float>(a.x - b.x);
  const auto dy = static_cast<float>(a.y - b.y);
  return std::sqrt(dx * dx + dy * dy);
}

/// The bits of x and y in turn: cells that are close in this order are close on the lattice.
std::uint32_t z_order(const Dot& dot) {
  std::uint64_t bits = static_cast<std::uint64_t>(dot.y) << 32 | static_cast<std::uint32_t>(dot.x);
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  bits = (bits | bits << 1) & 0x5555555555555555;
  return static_cast<std::uint32_t>(bits | bits >> 31);
}

void sort_by_side(std::vector<DotPair>& pairs, int side) {
  std::vector<std::uint64_t> keys(pairs.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = std::uint64_t{z_order(pairs[i][side])} << 32 | i;
  }
  std::ranges::sort(keys);
  std::vector<DotPair> sorted(pairs.size());
  for (std::size_t i = 0; i < keys.size(); ++i) sorted[i] = pairs[keys[i] & 0xffffffff];
  pairs = std::move(sorted);
}

/// Offers each pair a swap with pairs far and near in the order of the dots on `side`.
void swap_partners(std::vector<DotPair>& pairs, int side) {
  sort_by_side(pairs, side);
  for (std::size_t gap = pairs.size() / 2; gap > 0; gap = gap * 3 / 4) {
    throw_if_stopped();
    for (std::size_t i = 0; i + gap < pairs.size(); ++i) {
      DotPair& a = pairs[i];
      DotPair& b = pairs[i + gap];
      if (distance_between(a[0], b[1]) + distance_between(b[0], a[1]) <
          distance_between(a[0], a[1]) + distance_between(b[0], b[1])) {
        std::swap(a[1 - side], b[1 - side]);
      }
    }
  }
}

Size cells_holding(const Dots& some, const Dots& others) {
  Size cells{1, 1};
  for (const Dots* dots : {&some, &others}) {
    for (const Dot& dot : *dots) {
      cells = {std::max(cells.width, dot.x + 1), std::max(cells.height, dot.y + 1)};
    }
  }
  return cells;
}

}  // namespace

void pair_by_nearness(Dots& fewer, Dots& more) {
  DotTree free(more, cells_holding(fewer, more));

  // By the triangle inequality, nothing is gained by moving a dot that is in place.
  std::vector<DotPair> staying;
  std::vector<DotPair> moving;
  for (const Dot& dot : fewer) (free.holds(dot) ? staying : moving).push_back({dot});
  for (std::vector<DotPair>* pairs : {&staying, &moving}) {
    for (DotPair& pair : *pairs) pair[1] = free.take_nearest(pair[0]);
  }
  constexpr int kSwapRounds = 4;
  for (int round = 0; round < kSwapRounds; ++round) swap_partners(moving, round % 2);

  std::erase_if(more, [&](const Dot& dot) { return !free.holds(dot); });
  more.insert(more.begin(), fewer.size(), Dot{});
  for (std::size_t i = 0; i < fewer.size(); ++i) {
    const DotPair& pair = i < staying.size() ? staying[i] : moving[i - staying.size()];
    fewer[i] = pair[0];
    more[i] = pair[1];
  }
}

}  // namespace mode13
