#pragma once

#include "color/dither.hpp"
#include "output/gif/painter.hpp"

namespace mode13::gif {

/// Follows what a decoder shows, and makes the patch that takes it to each frame in turn.
class Screen {
 public:
  Screen(const Source& source, const GifOptions& options);

  /// `previous` is the frame last shown, if any. Pixels can only turn transparent by clearing the
  /// patch before, so it must know the `next` frame, if there is one.
  void show(const SourceFrame* previous, const SourceFrame& frame, const SourceFrame* next,
            Patch& patch);

  ColorTables& tables() { return tables_; }

 private:
  /// Sets the patch's rectangle and extents, and returns how many pixels need painting.
  int outline(const Layers& layers, bool whole, const SourceFrame* next, Patch& patch) const;
  Loss choose_fitted_table(const Layers& layers, const SourceFrame& frame, int pixels,
                           Patch& patch);
  std::vector<Pixel> colors_to_restore(const Layers& layers);
  ConstImageView dithered(const Image& image, const SharedTable& table, Dither dither);
  void clear(Rect rect);

  GifOptions options_;
  bool enlarged_;
  ColorTables tables_;
  Image canvas_;
  Image scratch_;
  std::unique_ptr<Ditherer> ditherer_;
  SharedTable ditherer_table_;
  int shown_ = 0;
  bool was_exact_ = true;
  Rect cleared_;  ///< After the last patch.
};

}  // namespace mode13::gif
