#pragma once

#include "core/math.hpp"
#include "effects/raycaster/camera/moves.hpp"
#include "effects/raycaster/camera/path.hpp"

namespace mode13::raycaster {

struct CameraParams {
  static constexpr std::string_view kName = "raycaster_camera";
  std::optional<Animated<Vec2>> position;
  std::optional<Animated<double>> heading;
  Animated<double> fov = kDefaultFov;
  std::optional<Located<std::vector<Move>>> moves;
  std::optional<PathParams> path;
  Gait gait;
  Place place;  ///< Of `position`.

  void describe(Fields& fields);
};

/// Where the eye is at any time.
class Camera {
 public:
  /// Throws if it is in a wall in any frame that `stage` foretells.
  Camera(CameraParams params, const World& world, const Stage& stage);

  /// Throws if that is in a wall.
  Viewpoint at(Fraction t, const World& world) const;
  double fov(Fraction t) const { return params_.fov.at(t); }
  Timing timing() const { return timing_; }

 private:
  std::string describe_time(Fraction t) const;

  CameraParams params_;
  Animated<Vec2> position_;
  std::optional<Walk> walk_;
  Playback playback_;
  int frames_;
  Timing timing_;
};

}  // namespace mode13::raycaster
