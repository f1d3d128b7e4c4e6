#pragma once

#include "output/gif/painting.hpp"

namespace mode13::gif {

/// Takes the frames in order and plans the patch that leads to each: where, and with what colours.
/// It runs one frame behind, since a patch depends on the frame after it.
class Planner {
 public:
  Planner(const Source& source, const GifOptions& options);

  /// Takes `frame`, and leaves one that it no longer needs. Returns whether it made a plan.
  bool add(std::shared_ptr<SourceFrame>& frame, int delay, Painting& painting);

  /// Plans the last patch.
  void finish(Painting& painting);

  /// Whether the next plan can be made while a painting is under way. If not, it reads the canvas.
  bool runs_ahead() const { return runs_ahead_; }

  ColorTables& tables() { return tables_; }

 private:
  void plan_current(const std::shared_ptr<SourceFrame>& next, Painting& painting);
  void plan_fitted_colors(int pixels, Painting& painting);
  std::vector<Pixel> colors_to_restore() const;

  const AnimationInfo& info_;
  GifOptions options_;
  bool runs_ahead_;
  ColorTables tables_;
  Image canvas_;
  std::shared_ptr<SourceFrame> first_, previous_, current_;
  int delay_ = 0;
  int planned_ = 0;
  bool was_exact_ = true;
  Rect cleared_;  ///< After the last patch.
  SharedTable dithered_table_;
  std::shared_ptr<const Ditherer> ditherer_;
};

}  // namespace mode13::gif
