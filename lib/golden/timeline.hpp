#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mode13/animation.hpp"

namespace mode13 {

/// How exactly an animation knows its times.
enum class Clockwork {
  kNone,          ///< A still, or a folder of them: only the order is known.
  kCentiseconds,  ///< A GIF.
  kExact
};

/// One side of a comparison.
struct Footage {
  std::shared_ptr<const Animation> animation;
  Clockwork clockwork = Clockwork::kExact;
  bool has_plays = true;

  int frames() const { return animation->info().frames; }

  /// When frame `index` starts, as exactly as `other` too could say.
  Fraction start(int index, const Footage& other) const;
};

/// A picture, an animation or a folder of frames. `fps` times a folder.
Footage open_footage(const std::filesystem::path& path, std::optional<Fraction> fps = {});

struct FramePair {
  int a = 0;
  int b = 0;
  Fraction start;

  friend bool operator==(const FramePair&, const FramePair&) = default;
};

/// The frames that are on show together, in order, until the shorter side ends. Frames with no
/// times are spread evenly over the other side's duration, unless the two have equally many.
std::vector<FramePair> pair_frames(const Footage& a, const Footage& b);

}  // namespace mode13
