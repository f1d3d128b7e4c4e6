#pragma once

#include "effects/raycaster/camera/walk.hpp"

namespace mode13::raycaster {

inline constexpr std::size_t kMaxWaypoints = 100'000;

enum class PathGoal { kSolve };
constexpr auto names_of(PathGoal /*goal*/) { return names("solve"); }

using Waypoints = std::vector<Located<Vec2>>;
using PathParams = Located<std::variant<Waypoints, PathGoal>>;

/// Walks from `start`, which is in no wall, looking where it goes. Given a `heading`, it first
/// turns from that. A walk that ends at its start also turns back to its first heading.
Walk follow_path(const World& world, Vec2 start, std::optional<double> heading,
                 const PathParams& path, const Gait& gait);

}  // namespace mode13::raycaster
