#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "codec/gif/lzw.hpp"
#include "mode13/color.hpp"

// The vectorised steps of GIF encoding, each on one row.
namespace mode13::gif {

/// Makes every pixel opaque or `kClear`, and returns whether any is clear.
bool flatten_alpha(std::span<Pixel> pixels, int threshold, std::optional<Color> matte);

/// The columns from `begin` up to `end`.
struct Extent {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }
};

/// One row of what is being painted.
struct RowPixels {
  const Pixel* source;
  const Pixel* reference;  ///< Where the source equals this, what is on show must not change.
  const Pixel* goal;       ///< The source, or the source as a dither has left it.
  const Pixel* next;       ///< The source of the frame after, or null.
  /// What a decoder shows. A pixel that has been cleared loses its alpha but keeps its colour.
  Pixel* canvas;
  int width;

  RowPixels part(Extent extent) const {
    const int x = extent.begin;
    return {source + x, reference + x, goal + x, next ? next + x : nullptr,
            canvas + x, extent.size()};
  }
};

struct RowChange {
  Extent extent;  ///< From the first pixel that needs painting to the last.
  int pixels = 0;
};

/// Where `now` differs from `before`, once that is `cleared` in part. Also replaces `spans` with
/// parts of the row that hold all those pixels, and few others.
RowChange find_changes(std::span<const Pixel> before, Extent cleared, std::span<const Pixel> now,
                       std::vector<Extent>& spans);

/// The extent of the pixels that are opaque `now` and clear `next`.
Extent find_vanishing(std::span<const Pixel> now, std::span<const Pixel> next,
                      std::vector<Extent>& scratch);

/// How hard the LZW coder looks for pixels that would lengthen its strings.
enum class Effort { kNone, kNextPixel, kWholeStrings };

/// How far a painted pixel may stray from its goal.
struct Loss {
  /// The squared distance that a pixel may add to its error, if that lengthens an LZW string.
  int tolerance = 0;
  /// A pixel that stays the same in the next frame shows its error for longer, so it counts so
  /// many times over.
  int lasting_weight = 1;
  /// The share of a row's error, in 64ths, that the row below makes up for.
  int feedback = 0;
  /// The low bits of each channel that the search for the nearest colour ignores.
  int coarseness = 0;
  Effort effort = Effort::kNone;
};

/// What each pixel of a row fell short of its target by: red and blue in turn, and green and
/// nothing. Column x is at pair x + 1.
struct RowErrors {
  explicit RowErrors(int width);
  void clear();

  std::vector<std::int16_t> rb, g;
};

/// The work on one span of a row. Every array has room for a vector past its end.
struct RowPlan {
  explicit RowPlan(int width);

  std::vector<Pixel> targets;         ///< The goal, plus what the row above fell short by.
  std::vector<Pixel> keys;            ///< What to look up in the colour table.
  std::vector<Pixel> colors;          ///< Of the symbols, but for the transparent one.
  std::vector<Symbol> symbols;        ///< The first choice.
  std::vector<Symbol> alternatives;   ///< One that will do as well, or the same again.
  std::vector<std::int32_t> floors;   ///< How far from the target the nearest colour is.
  std::vector<std::int32_t> budgets;  ///< How far from the target any other may be; -1 for none.
  std::vector<std::uint8_t> marks;    ///< Scratch.
};

/// Sets the targets and keys of a span that begins at `column`.
void aim_row(const RowPixels& row, const RowErrors& above, int column, Loss loss, RowPlan& plan);

/// Sets the colours of the first `width` symbols.
void color_row(const Pixel* table, int width, RowPlan& plan);

/// Given the symbols nearest to the keys, and their colours, sets the choices and budgets.
void weigh_row(const RowPixels& row, int transparent, Loss loss, RowPlan& plan);

/// Paints the symbols on the canvas, and notes the errors.
void settle_row(const RowPixels& row, int transparent, const RowPlan& plan, RowErrors& errors,
                int column);

}  // namespace mode13::gif
