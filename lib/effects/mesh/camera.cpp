#include "effects/mesh/camera.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace mode13 {

constexpr auto names_of(MeshProjection /*projection*/) {
  return names("perspective", "orthographic");
}

namespace {

/// Depths are floats with the same relative precision at any distance, so this costs none.
constexpr double kNearest = 1e-15;

/// The rows are right, up, and back toward the eye. `spare_up` is square to `back`, and serves
/// when `up` lies along the view.
glm::dmat3 camera_axes(glm::dvec3 back, glm::dvec3 up, glm::dvec3 spare_up) {
  glm::dvec3 right = glm::cross(up, back);
  if (glm::length(right) <= 1e-12 * glm::length(up)) right = glm::cross(spare_up, back);
  right = glm::normalize(right);
  return glm::transpose(glm::dmat3(right, glm::cross(back, right), back));
}

}  // namespace

void OrbitParams::describe(Fields& fields) {
  fields.add("azimuth", azimuth, "Degrees round the y axis, from +z toward +x.");
  fields.add("elevation", elevation, "Degrees above the target.");
  fields.add("distance", distance, "From the target.",
             {.positive = true, .when_left_out = "far enough to show everything"});
}

void MeshCamera::describe(Fields& fields) {
  fields.add("position", position, "Where the eye is.", {.when_left_out = "on the `orbit`"});
  fields.add("orbit", orbit, "Places the eye by angles round the target.");
  fields.at_most_one({"position", "orbit"});
  fields.add("target", target, "What it looks at.",
             {.when_left_out = "the origin with a `position`, else the middle of the objects"});
  fields.add("up", up, "The direction that is up in the picture.");
  fields.add("fov", fov, "The vertical field of view, in degrees.", {.min = 0.001, .max = 179.9});
  fields.add("projection", projection, "With `orthographic`, distance does not shrink things.");
  fields.add(
      "view_height", view_height, "How much of the world an `orthographic` frame spans.",
      {.positive = true,
       .when_left_out = "what `fov` spans at the target with a `position`, else everything"});
  fields.add("near", near, "Cuts away what is nearer.", {.min = 0, .when_left_out = "no limit"});
  fields.add("far", far, "Cuts away what is farther.",
             {.positive = true, .when_left_out = "no limit"});
  fields.check(orthographic() || !view_height, "view_height",
               R"(goes only with "projection": "orthographic")");
  fields.check(!near || !far || near->moves() || far->moves() || near->at(0) < far->at(0), "far",
               R"(the camera's "far" must be beyond its "near")");
}

bool MeshCamera::upright() const {
  const Vec3 way = up.at(0);
  return !up.moves() && way[0] == 0 && way[2] == 0;
}

MeshView MeshCamera::at(Fraction t, Size size, double pixel_aspect) const {
  const glm::dvec3 aim = target ? to_glm(target->at(t)) : glm::dvec3(0);
  glm::dvec3 way_up = to_glm(up.at(t));
  glm::dvec3 eye;
  glm::dvec3 back;
  glm::dvec3 toward_top;  // Where `back` goes as the eye rises.
  if (position) {
    eye = to_glm(position->at(t));
    back = glm::length(eye - aim) > 0 ? glm::normalize(eye - aim) : glm::dvec3(0, 0, 1);
    toward_top = std::abs(back.y) > 0.999 ? glm::dvec3(0, 0, -back.y) : glm::dvec3(0, 1, 0);
  } else {
    const double azimuth = orbit.azimuth.at(t);
    const double elevation = orbit.elevation.at(t);
    const glm::dvec3 level(sin_degrees(azimuth), 0, cos_degrees(azimuth));
    const glm::dvec3 y(0, 1, 0);
    back = level * cos_degrees(elevation) + y * sin_degrees(elevation);
    toward_top = y * cos_degrees(elevation) - level * sin_degrees(elevation);
    eye = aim + back * (orbit.distance ? orbit.distance->at(t) : 1);
    // So that an orbit goes over the top without the picture flipping.
    if (upright()) way_up = toward_top * way_up.y;
  }
  const glm::dmat3 axes = camera_axes(back, way_up, toward_top);
  MeshView view{glm::dmat4(axes), {size, orthographic()}};
  view.world_to_camera[3] = glm::dvec4(-(axes * eye), 1);

  double scale = size.height * focal_length(fov.at(t));
  if (orthographic()) {
    scale = view_height ? size.height / view_height->at(t)
                        : scale / std::max(glm::length(eye - aim), kNearest);
  }
  view.lens.scale = {scale / pixel_aspect, scale};
  view.lens.near = orthographic() ? -raster::kEndless : kNearest;
  if (near) view.lens.near = std::max(view.lens.near, near->at(t));
  if (far) view.lens.far = far->at(t);
  return view;
}

}  // namespace mode13
