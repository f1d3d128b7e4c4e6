#pragma once

#include "core/math.hpp"
#include "effects/mesh/object_params.hpp"

namespace mode13 {

enum class MeshProjection { kPerspective, kOrthographic };

struct OrbitParams {
  static constexpr std::string_view kName = "mesh_orbit";
  Animated<double> azimuth = 0;
  Animated<double> elevation = 0;
  std::optional<Animated<double>> distance;

  void describe(Fields& fields);
};

/// A camera at one moment.
struct MeshView {
  glm::dmat4 world_to_camera;
  raster::Lens lens;
};

struct MeshCamera {
  static constexpr std::string_view kName = "mesh_camera";
  std::optional<Animated<Vec3>> position;
  OrbitParams orbit;
  std::optional<Animated<Vec3>> target;
  Animated<Vec3> up = Vec3{0, 1, 0};
  Animated<double> fov = kDefaultFov;
  MeshProjection projection = MeshProjection::kPerspective;
  std::optional<Animated<double>> view_height, near, far;

  void describe(Fields& fields);

  bool orthographic() const { return projection == MeshProjection::kOrthographic; }

  /// Whether `up` is along y throughout, so that an orbit never rolls the picture.
  bool upright() const;

  MeshView at(Fraction t, Size size, double pixel_aspect) const;
};

}  // namespace mode13
