#include "effects/raycaster/camera/walk.hpp"

#include <fmt/format.h>

#include "core/math.hpp"

namespace mode13::raycaster {

void Walk::add(double seconds, const Viewpoint& to) {
  const Key& last = keys_.back();
  keys_.push_back({last.time + seconds,
                   last.covered + distance_between(last.viewpoint.position, to.position), to});
}

bool Walk::returns_to_start() const {
  constexpr double kUnseen = 1e-4;
  const Viewpoint& start = keys_.front().viewpoint;
  return distance_between(start.position, end().position) < kUnseen &&
         std::abs(std::remainder(end().heading - start.heading, kDegreesPerTurn)) < kUnseen;
}

Walk::Key Walk::find(double Key::*measure, double value) const {
  const auto next = std::ranges::upper_bound(keys_, value, {}, measure);
  if (next == keys_.begin()) return keys_.front();
  if (next == keys_.end()) return keys_.back();
  const Key& a = next[-1];
  const Key& b = *next;
  const double share = (value - a.*measure) / (b.*measure - a.*measure);
  const auto mix = [share](double from, double to) { return from + (to - from) * share; };
  return {mix(a.time, b.time),
          mix(a.covered, b.covered),
          {between(a.viewpoint.position, b.viewpoint.position, share),
           mix(a.viewpoint.heading, b.viewpoint.heading)}};
}

Viewpoint Walk::at(double time) const { return find(&Key::time, time).viewpoint; }

// A mean of positions would cut corners, into walls. A mean of the distance covered cannot.
Viewpoint Walk::eased_at(double time, double window) const {
  constexpr int kTaps = 32;
  const double reach = std::min({window / 2, time, seconds() - time});
  const Key now = find(&Key::time, time);
  double ahead = 0;
  double turned = 0;
  for (int i = 0; i < kTaps; ++i) {
    const Key tap = find(&Key::time, time + reach * (2 * i + 1 - kTaps) / kTaps);
    ahead += tap.covered - now.covered;
    turned += tap.viewpoint.heading - now.viewpoint.heading;
  }
  return {find(&Key::covered, now.covered + ahead / kTaps).viewpoint.position,
          now.viewpoint.heading + turned / kTaps};
}

void check_walk_length(double seconds, const Place& place) {
  if (seconds <= kMaxWalkSeconds) return;
  throw Error(place, fmt::format("the walk lasts {:.0f} seconds; the limit is {:.0f}", seconds,
                                 kMaxWalkSeconds));
}

}  // namespace mode13::raycaster
