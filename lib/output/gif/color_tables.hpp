#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "codec/gif/lzw.hpp"
#include "color/quantize.hpp"
#include "output/gif/quality.hpp"
#include "output/gif/source.hpp"

namespace mode13::gif {

/// The colours of one image in the file. A `kClear` among them is the transparent entry.
class ColorTable {
 public:
  ColorTable(std::vector<Pixel> colors, bool global);

  const std::vector<Pixel>& colors() const { return nearest_.palette(); }
  const NearestColor& nearest() const { return nearest_; }
  int transparent() const { return transparent_; }
  bool global() const { return global_; }

  /// The few opaque entries that are nearest to `symbol`, nearest first.
  std::span<const Symbol> neighbors(Symbol symbol) const {
    return std::span(neighbors_).subspan(symbol * neighbor_count_, neighbor_count_);
  }

  /// For a search that needs `neighbors`. Call it before threads share the table.
  void find_neighbors() const;

 private:
  NearestColor nearest_;
  int transparent_ = kNoSymbol;
  bool global_;
  mutable std::size_t neighbor_count_ = 0;
  mutable std::vector<Symbol> neighbors_;
};

using SharedTable = std::shared_ptr<const ColorTable>;

/// What a frame with too many colours asks of its table.
struct Needs {
  std::function<ColorSample(int count)> sample;  ///< Of about so many of the pixels that changed.
  int pixels = 1;                                ///< How many did.
  Character character;
  /// Those of unchanged pixels that were cleared, and must be painted again just as they were.
  std::vector<Pixel> pinned;
};

/// Chooses each frame's colours. The file's global table serves wherever it is good enough: a
/// local one costs up to 768 bytes, and a palette to fit.
class ColorTables {
 public:
  ColorTables(const Source& source, const GifOptions& options);

  /// Whether `frame` can have its own colours.
  bool can_hold(const SourceFrame& frame) const;

  /// A table with every colour of a frame that it `can_hold`, or at least those in `rect`.
  SharedTable exact_for(const SourceFrame& frame, Rect rect);

  /// A table near to the colours that are needed, and its mean error.
  std::pair<SharedTable, double> fitted_for(const Needs& needs);

  /// A global table of exact colours takes in new ones until it is closed.
  bool global_is_open() const { return global_is_open_; }
  const std::vector<Pixel>& close_global();

 private:
  SharedTable global_with(const std::vector<Pixel>& colors);
  SharedTable fit_local(const Needs& needs) const;

  GifOptions options_;
  int fitted_colors_;

  std::vector<Pixel> global_colors_;
  bool global_is_open_ = false;
  SharedTable global_;
  SharedTable fitted_global_;
  SharedTable fitted_local_;
  double attainable_error_ = 0;  ///< What the last palette fitted to one frame achieved.
  int frames_since_fit_ = 0;
};

}  // namespace mode13::gif
