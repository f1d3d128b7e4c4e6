#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace mode13 {

/// SplitMix64. The standard library's distributions and shuffle differ between its makers.
class Random {
 public:
  /// Each `purpose` has its own stream, so adding one use of randomness disturbs no other.
  Random(std::uint64_t seed, std::string_view purpose) : state_(seed) {
    for (const char c : purpose) state_ = next() ^ static_cast<unsigned char>(c);
  }

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// In [0, `count`), with a bias under 2^-33.
  int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

  /// In [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Range>
  void shuffle(Range& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i)
      std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace mode13
