#include "effects/raycaster/camera/camera.hpp"

#include <fmt/format.h>

namespace mode13::raycaster {
namespace {

/// What a scene with a moving camera has if nothing says otherwise.
constexpr int kLikelyFrames = 50;

Animated<Vec2> starting_position(const CameraParams& params, const World& world) {
  if (params.position) return *params.position;
  if (params.path) {
    if (const auto* waypoints = std::get_if<Waypoints>(&params.path->value)) {
      return waypoints->front().value;
    }
  }
  const std::span<const Kind> cells = world.map().cells.values();
  const auto first = static_cast<int>(std::ranges::find(cells, 0) - cells.begin());
  if (first == std::ssize(cells)) {
    throw Error(params.place, R"(the map has no empty cell to stand in; choose another "layer", )"
                              R"(or give the camera a "position" outside the map)");
  }
  return middle_of({first % world.size().width, first / world.size().width});
}

/// As many frames as show the walk at its own speed.
Timing timing_of(const Walk& walk, const Stage& stage) {
  if (walk.seconds() == 0) return {};
  const double passes = stage.playback == Playback::kBounce ? 2 : 1;
  const double steps = std::round(walk.seconds() * stage.fps.value()) * passes;
  const int last = stage.playback == Playback::kOnce ? 1 : 0;
  return {static_cast<int>(std::clamp(steps, passes, kMaxFrames + 1.0)) + last, true,
          !walk.returns_to_start()};
}

}  // namespace

void CameraParams::describe(Fields& fields) {
  fields.add("position", position, "The eye's [x, y] in cells, or where a walk starts.",
             {.when_left_out = "the first waypoint, else the middle of the first empty cell"});
  fields.add("heading", heading,
             "In degrees: 0 looks up the page, 90 to the right. For a walk, the first heading.",
             {.when_left_out = "0, or along the path"});
  fields.add("fov", fov, "The vertical field of view, in degrees.", {.min = 1, .max = 179});
  fields.add("moves", moves, "A recorded walk, which slides along the walls that it meets.");
  fields.add("path", path,
             "Waypoints, joined by a route round the walls; or `solve`, to the farthest cell.",
             {.min_items = 1});
  fields.add("speed", gait.speed, "Of a walk, in cells a second.", {.positive = true});
  fields.add("turn_speed", gait.turn_speed, "Of a walk, in degrees a second.", {.positive = true});
  fields.add("radius", gait.radius, "How far a walk keeps from walls.", {.min = 0, .max = 0.5});
  fields.at_most_one({"moves", "path"});
  constexpr std::string_view kOnlyStarts = R"(with "moves" or "path" this cannot be animated)";
  fields.check(!(moves || path) || !position || !position->moves(), "position", kOnlyStarts);
  fields.check(!(moves || path) || !heading || !heading->moves(), "heading", kOnlyStarts);
  place = fields.place(position ? "position" : "path");
}

Camera::Camera(CameraParams params, const World& world, const Stage& stage)
    : params_(std::move(params)),
      position_(starting_position(params_, world)),
      playback_(stage.playback),
      frames_(stage.frames.value_or(kLikelyFrames)) {
  const Viewpoint start = at(0, world);
  for (int frame = 1; position_.moves() && frame < frames_; ++frame) {
    at(clock_at(playback_, frame, frames_), world);
  }
  if (params_.moves) walk_ = play_moves(world, start, *params_.moves, params_.gait);
  if (params_.path) {
    const auto heading = params_.heading ? std::optional(start.heading) : std::nullopt;
    walk_ = follow_path(world, start.position, heading, *params_.path, params_.gait);
  }
  if (walk_) timing_ = timing_of(*walk_, stage);
}

Viewpoint Camera::at(Fraction t, const World& world) const {
  if (walk_) {
    // About the time of a quarter turn, so that easing suits any pace.
    const double window = 75 / params_.gait.turn_speed;
    const double time = t.value() * walk_->seconds();
    return params_.path ? walk_->eased_at(time, window) : walk_->at(time);
  }
  const Vec2 position = position_.at(t);
  if (!world.standing_cell(position)) {
    throw Error(params_.place,
                fmt::format("{} the camera is inside the wall at cell ({}, {})", describe_time(t),
                            cell_at(position).x, cell_at(position).y));
  }
  return {position, params_.heading ? params_.heading->at(t) : 0};
}

std::string Camera::describe_time(Fraction t) const {
  if (t == 0) return "in frame 0";
  // The count is a guess in a shot or beside a walk, so the message gives it, and the clock too.
  for (int frame = 1; frame < frames_; ++frame) {
    if (clock_at(playback_, frame, frames_) != t) continue;
    return fmt::format("in frame {} of {} (t = {:.4g})", frame, frames_, t.value());
  }
  return fmt::format("at t = {:.4g}", t.value());
}

}  // namespace mode13::raycaster
