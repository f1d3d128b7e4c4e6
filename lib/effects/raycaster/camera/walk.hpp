#pragma once

#include "effects/raycaster/world.hpp"

namespace mode13::raycaster {

inline constexpr double kMaxWalkSeconds = 36'000;

/// A walker passes a door that is at least this far open.
inline constexpr double kPassableOpening = 0.5;

struct Gait {
  double speed = 5;             ///< Cells a second.
  double turn_speed = 171.887;  ///< Degrees a second.
  double radius = 0.2;
};

/// Viewpoints in time, joined by straight lines.
class Walk {
 public:
  explicit Walk(const Viewpoint& start) : keys_{{0, 0, start}} {}

  /// Goes on to `to`, `seconds` after the end so far.
  void add(double seconds, const Viewpoint& to);

  double seconds() const { return keys_.back().time; }
  const Viewpoint& end() const { return keys_.back().viewpoint; }
  bool returns_to_start() const;

  Viewpoint at(double time) const;

  /// Eases changes of pace and heading over `window` seconds, and keeps to the same line.
  Viewpoint eased_at(double time, double window) const;

 private:
  struct Key {
    double time;
    double covered;  ///< The distance from the start.
    Viewpoint viewpoint;
  };

  /// The point between two keys at which the member `measure` has `value`.
  Key find(double Key::*measure, double value) const;

  std::vector<Key> keys_;
};

/// Throws if a walk of this duration is past the limit.
void check_walk_length(double seconds, const Place& place);

}  // namespace mode13::raycaster
