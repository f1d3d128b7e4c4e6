#pragma once

#include <array>
#include <vector>

#include "output/gif/color_tables.hpp"
#include "output/gif/rows.hpp"

namespace mode13::gif {

/// Lossy LZW that looks ahead. Every code takes the same room in the file, so of the dictionary's
/// strings that resemble the pixels to come, the best has the least of (the price of a code plus
/// its error) per pixel. A beam search finds it.
class StringSearch {
 public:
  StringSearch(const ColorTable& table, Loss loss);

  /// Chooses the plan's symbols for `row`, and adds them to `lzw`.
  void compress(const RowPixels& row, RowPlan& plan, LzwEncoder& lzw);

 private:
  using Error = std::array<int, 3>;

  /// A string as far as one pixel.
  struct Step {
    int code = 0;
    int before = -1;        ///< The step at the pixel before, in `steps_`.
    std::int64_t cost = 0;  ///< Of the whole string.
    Error owed{};           ///< What the next pixel should make up for.
    Symbol symbol = 0;
  };

  /// Follows the strings in `steps_`, which end before pixel `x` and count as `length` long.
  /// Returns the last step of the best, and the pixel after it.
  std::pair<int, int> best_string(int x, int length, const LzwEncoder& lzw);

  /// Offers the beam at pixel `x`, which starts at `steps_[beam]`, a step on from `from`.
  void offer(const Step& from, int before, int code, Symbol symbol, int x, std::size_t beam);
  void offer_first_symbols(const Step& from, int x);

  const ColorTable& table_;
  Loss loss_;
  RowPixels row_{};
  const RowPlan* plan_ = nullptr;
  std::vector<Step> steps_;
};

}  // namespace mode13::gif
