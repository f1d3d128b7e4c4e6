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
  /// What a decoder shows. A pixel that has been cleared loses its alpha but keeps its colour.
  Pixel* canvas;
  int width;

  RowPixels part(Extent extent) const {
    const int x = extent.begin;
    return {source + x, reference + x, goal + x, canvas + x, extent.size()};
  }
};

struct RowChange {
  Extent extent;  ///< Holds every pixel that needs painting.
  int pixels = 0;
};

RowChange find_change(const RowPixels& row);

/// The extent of the pixels that are opaque `now` and clear `next`.
Extent find_vanishing(std::span<const Pixel> now, std::span<const Pixel> next);

/// How far a painted pixel may stray from its goal.
struct Loss {
  /// The squared distance that a pixel may add to its error, if that lengthens an LZW string.
  int tolerance = 0;
  /// The share of a row's error, in 64ths, that the row below makes up for.
  int feedback = 0;
  /// The low bits of each channel that the search for the nearest colour ignores.
  int coarseness = 0;
};

/// The work on one row. Every array has room for a vector past the row's end.
struct RowPlan {
  explicit RowPlan(int width);

  std::vector<Pixel> targets;         ///< The goal, plus what the row above fell short by.
  std::vector<Pixel> keys;            ///< What to look up in the colour table.
  std::vector<Symbol> symbols;        ///< The first choice.
  std::vector<Symbol> alternatives;   ///< One that is as good, or the same again.
  std::vector<std::int32_t> budgets;  ///< How far from the target any other may be; -1 for none.
  /// Signed shortfalls by column, plus one: red and blue in turn, and green and nothing.
  std::vector<std::int16_t> errors_rb, errors_g;
};

/// Sets the targets and keys of a row that begins at `column`.
void aim_row(const RowPixels& row, int column, Loss loss, RowPlan& plan);

/// Given the symbols nearest to the keys, sets the choices and budgets.
void weigh_row(const RowPixels& row, const Pixel* colors, int transparent, Loss loss,
               RowPlan& plan);

/// Paints the symbols on the canvas and sets the errors.
void settle_row(const RowPixels& row, int column, const Pixel* colors, RowPlan& plan);

}  // namespace mode13::gif
