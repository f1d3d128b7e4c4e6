#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "color/survey.hpp"
#include "mode13/animation.hpp"
#include "mode13/gif_options.hpp"

namespace mode13::gif {

/// The one pixel value that is not opaque, once alpha is down to a bit.
inline constexpr Pixel kClear = 0;

/// A frame at its drawn size, with what is known of its colours.
struct SourceFrame {
  Image image;
  bool has_clear = false;
  bool noisy = false;  ///< Whether much of it is fine detail.
  /// All of them, `kClear` included, if they fit in a colour table.
  std::optional<std::vector<Pixel>> colors;
  std::vector<Pixel> range;  ///< As in a `ColorSample`.
};

/// What a few frames from across the animation tell of the whole.
struct Preview {
  std::vector<std::vector<Pixel>> colors;  ///< Of each of those frames that fits in a table.
  bool has_too_many_colors = false;        ///< Whether any does not.
  ColorSample sample;
  bool has_clear = false;
  bool noisy = false;  ///< Whether most of them are.
};

/// Draws and surveys frames. It keeps those of the preview, as far as memory allows.
class Source {
 public:
  /// `reread` keeps other frames too, for an animation that will be encoded many times.
  Source(const Animation& animation, const GifOptions& options, bool reread);

  const Animation& animation() const { return animation_; }
  const Preview& preview() const { return preview_; }

  /// Points `frame` at frame `index`, reusing what it pointed at if nothing else needs that.
  void load(int index, std::shared_ptr<SourceFrame>& frame) const;

 private:
  const Animation& animation_;
  GifOptions options_;
  Preview preview_;
  std::map<int, std::shared_ptr<SourceFrame>> kept_;
};

}  // namespace mode13::gif
