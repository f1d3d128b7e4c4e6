#include "output/gif/timeline.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

namespace mode13::gif {
namespace {

// Browsers show anything shorter for a tenth of a second.
constexpr int kMinDelay = 2;

/// Repeats the frame if one delay cannot hold its time.
void show(int frame, std::int64_t time, std::vector<Showing>& showings) {
  for (std::int64_t parts = (time + kMaxDelay - 1) / kMaxDelay; parts > 0; --parts) {
    showings.push_back({frame, static_cast<int>(time / parts)});
    time -= time / parts;
  }
}

}  // namespace

Timeline make_timeline(const Animation& animation, int step) {
  const int frames = animation.info().frames;
  if (animation.start(frames).value() * 100 / kMaxDelay > kMaxFrames) {
    throw Error("the animation lasts too long for a GIF; raise fps");
  }
  // Rounding the moments, not the delays, leaves no drift.
  const auto end_of = [&](int frame) {
    return (animation.start(std::min(frames, frame + step)) * 100).round();
  };
  const std::int64_t total = std::max<std::int64_t>(end_of(frames), kMinDelay);
  Timeline timeline;
  std::int64_t now = 0;
  for (int frame = 0; frame < frames; frame += step) {
    const std::int64_t due = end_of(frame);
    timeline.too_fast |= frames > 1 && due - now < kMinDelay;
    if (now == total || (frame > 0 && due <= now)) continue;
    std::int64_t end = std::max(due, now + kMinDelay);
    if (total - end < kMinDelay) end = total;
    show(frame, end - now, timeline.showings);
    now = end;
  }
  // An animation that stops must come to rest on its last frame.
  if (animation.info().plays != kForever) timeline.showings.back().frame = frames - 1;
  return timeline;
}

}  // namespace mode13::gif
