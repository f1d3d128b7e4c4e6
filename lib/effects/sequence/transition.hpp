#pragma once

#include "dots/change.hpp"

namespace mode13 {

enum class TransitionType { kCut, kFade, kDissolve, kWipe, kMorph };
enum class WipeDirection { kRight, kLeft, kDown, kUp };

constexpr auto names_of(TransitionType /*type*/) {
  return names("cut", "fade", "dissolve", "wipe", "morph");
}
constexpr auto names_of(WipeDirection /*direction*/) {
  return names("right", "left", "down", "up");
}

struct TransitionParams {
  static constexpr std::string_view kName = "transition";
  TransitionType type = TransitionType::kCut;
  double length = 0.2;
  WipeDirection direction = WipeDirection::kRight;
  std::optional<int> cell;
  Choreography choreography{Motion::kStraight};

  void describe(Fields& fields);

  /// The side of a square that dissolves or flies, in pixels.
  int cell_on(const Stage& stage) const;

  /// How many cells cover the stage.
  Size cells_on(const Stage& stage) const;
};

/// The way into a shot from the picture on which another ended.
class Transition {
 public:
  /// The effects must outlive it. `index` tells apart the transitions that share a seed.
  Transition(const TransitionParams& params, const Effect& before, const Effect& shot,
             const Stage& stage, int index);

  /// `moment` is on the shot's clock. Once the transition is over, this is the shot alone.
  std::unique_ptr<Drawing> prepare(const Moment& moment) const;

 private:
  std::unique_ptr<Drawing> prepare_dots(const Moment& moment, Fraction progress) const;

  TransitionParams params_;
  const Effect* before_;
  const Effect* shot_;
  Stage stage_;
  Fraction length_;
  std::uint32_t dice_;
  Change dots_;
};

}  // namespace mode13
