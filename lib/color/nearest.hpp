#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "mode13/color.hpp"

namespace mode13 {

/// Indices are bytes.
inline constexpr int kMaxPaletteColors = 256;

/// The squared distance between two colours' sRGB values. Alpha is ignored.
constexpr int color_distance(Pixel a, Pixel b) {
  const auto square = [a, b](int shift) {
    const int difference =
        static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff);
    return difference * difference;
  };
  return square(0) + square(8) + square(16);
}

/// Rises with how bright a colour looks, from 0 to 2550.
constexpr int brightness(Pixel pixel) {
  const Color color = unpack(pixel);
  return 3 * color.r + 6 * color.g + color.b;
}

/// For each of `colors`, the index of the nearest entry of `palette`: the first, of equals.
/// Transparent entries are passed over. It compares each colour with every entry.
void search_palette(std::span<const Pixel> palette, std::span<const Pixel> colors,
                    std::uint8_t* indices);

/// `search_palette` with a memory of its answers, which any number of threads may share.
class NearestColor {
 public:
  static constexpr std::uint32_t kSlots = 1 << 16;

  explicit NearestColor(std::vector<Pixel> palette);

  const std::vector<Pixel>& palette() const { return palette_; }

  void find(std::span<const Pixel> colors, std::uint8_t* indices) const;

 private:
  std::vector<Pixel> palette_;
  // A colour above its index. Each word is true by itself, so a race costs only a second search.
  mutable std::vector<std::atomic<std::uint32_t>> slots_;
};

}  // namespace mode13
