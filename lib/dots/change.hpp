#pragma once

#include "dots/pairing.hpp"
#include "dots/swarm.hpp"
#include "params/animated.hpp"

namespace mode13 {

constexpr auto names_of(Pairing /*pairing*/) { return names("random", "nearest", "brightness"); }
constexpr auto names_of(Motion /*motion*/) {
  return names("manhattan", "straight", "diagonal", "arc", "spiral", "explode", "implode", "rain",
               "wave", "bounce", "random");
}

/// The keys that the morph effect and the morph transition share.
struct Choreography {
  Motion motion = Motion::kManhattan;
  Pairing pairing = Pairing::kRandom;
  std::optional<int> stagger;
  std::optional<int> seed;

  void describe(Fields& fields);
};

/// `cells` of `cell` pixels, centred on the stage, rounding down. Its outside stays outside
/// wherever `offset`, in pixels, takes it.
Lattice centered_lattice(Size cells, int cell, const Stage& stage,
                         const Animated<Vec2>& offset = {});

/// The dots of one picture on their way to those of the next.
class Change {
 public:
  Change() = default;

  /// `index` tells apart the changes that share a seed.
  Change(Dots from, Dots to, const Lattice& lattice, const Choreography& plan, int scene_seed,
         int index);

  /// At least 1.
  int steps() const { return steps_; }

  /// Exactly the first picture at `progress` 0, and the second at 1.
  std::unique_ptr<Drawing> at(Fraction progress, const DotLook& look) const;

 private:
  void plan_journeys(const Dots& from, const Dots& to, std::int64_t per_step);
  void count_steps();

  Lattice lattice_;
  Motion motion_ = Motion::kManhattan;
  Journeys journeys_;
  int from_count_ = 0;
  int to_count_ = 0;
  int glide_ = 1;
  int steps_ = 1;
};

}  // namespace mode13
