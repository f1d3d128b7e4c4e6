#pragma once

#include <vector>

#include "mode13/animation.hpp"

namespace mode13::gif {

/// A frame of the animation and how long the file shows it, in hundredths of a second.
struct Showing {
  int frame = 0;
  int delay = 0;
};

struct Timeline {
  std::vector<Showing> showings;
  bool too_fast = false;  ///< Whether some frames were too short for browsers.
};

/// Times every `step`-th frame, so that the whole lasts as long as the animation does.
Timeline make_timeline(const Animation& animation, int step = 1);

}  // namespace mode13::gif
