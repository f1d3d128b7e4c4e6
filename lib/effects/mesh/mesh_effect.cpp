#include "effects/mesh/mesh_effect.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "effects/mesh/framing.hpp"
#include "effects/mesh/raster/drawing.hpp"

namespace mode13 {
namespace {

raster::Light light_at(const LightParams& light, Fraction t, const glm::dmat4& world_to_camera) {
  glm::dvec4 place(0);
  if (light.direction) place = {to_glm(light.direction->at(t)), 0};
  if (light.position) place = {to_glm(light.position->at(t)), 1};
  if (light.space == LightSpace::kWorld) place = world_to_camera * place;
  if (light.direction && glm::length(place) > 0) place = glm::normalize(place);
  const Color color = light.color.at(t);
  return {glm::vec3(place), light.position.has_value(),
          glm::dvec3(color.r, color.g, color.b) / 255.0 * light.intensity.at(t)};
}

}  // namespace

MeshEffect::MeshEffect(std::vector<MeshObjectParams> objects, MeshSetting setting,
                       const Stage& stage)
    : world_(std::move(objects), stage), setting_(std::move(setting)), stage_(stage) {
  frame_world(setting_.camera, world_, stage, border());
}

double MeshEffect::border() const {
  const auto most = [](const Animated<double>& value) { return value.curves[0].bounds().high; };
  double stroke = 0;
  for (const MeshSurface& surface : world_.surfaces()) {
    if (surface.style == MeshStyle::kSolid) continue;
    stroke = std::max({stroke, most(surface.look->line_width.value_or(1)),
                       most(surface.look->point_size.value_or(1))});
  }
  return stroke / 2 + (setting_.outline ? most(setting_.outline->width) : 0);
}

std::unique_ptr<Drawing> MeshEffect::prepare(const Moment& moment) const {
  const Fraction t = moment.t;
  const MeshView view = setting_.camera.at(t, stage_.size, stage_.pixel_aspect);
  raster::Shot shot{.lens = view.lens,
                    .ambient = static_cast<float>(setting_.ambient.at(t)),
                    .painter = setting_.visibility == MeshVisibility::kPainter};
  for (const LightParams& light : setting_.lights) {
    shot.lights.push_back(light_at(light, t, view.world_to_camera));
  }
  if (setting_.fog) shot.fog = setting_.fog->at(t);
  if (const auto& outline = setting_.outline) {
    const auto width = static_cast<int>(std::lround(outline->width.at(t) * stage_.samples));
    if (width > 0) {
      shot.outline = {pack(outline->color.at(t)), width, static_cast<float>(outline->step.at(t))};
    }
  }

  const std::vector<MeshPose> poses = world_.poses(t);
  shot.parts.reserve(poses.size());
  for (std::size_t i = 0; i < poses.size(); ++i) {
    raster::Part placed{.to_camera = view.world_to_camera * poses[i].matrix};
    if (poses[i].joints) placed.joints = *poses[i].joints;
    world_.surfaces()[i].add_parts(std::move(placed), moment, stage_.samples, shot.parts);
  }
  return raster::make_drawing(std::move(shot));
}

Timing MeshEffect::timing() const {
  const double seconds = world_.clip_seconds();
  if (seconds <= 0) return {};
  const double legs = stage_.playback == Playback::kBounce ? 2 : 1;
  const double steps = std::clamp(std::round(seconds * legs * stage_.fps.value()), 1.0, 1e9);
  return {.frames = static_cast<int>(steps) + (stage_.playback == Playback::kOnce ? 1 : 0),
          .moves = true};
}

}  // namespace mode13
