#pragma once

#include "effects/raycaster/camera/walk.hpp"

namespace mode13::raycaster {

inline constexpr double kMaxMovedCells = 500'000;

/// One thing that a player does. At most one member is not zero.
struct Move {
  static constexpr std::string_view kName = "raycaster_move";
  double forward = 0;
  double strafe = 0;
  double turn = 0;
  double wait = 0;

  void describe(Fields& fields);
  double seconds(const Gait& gait) const;
};

/// Plays `moves` from `start`, which is in no wall, sliding along the walls that they meet.
Walk play_moves(const World& world, const Viewpoint& start, const Located<std::vector<Move>>& moves,
                const Gait& gait);

}  // namespace mode13::raycaster
