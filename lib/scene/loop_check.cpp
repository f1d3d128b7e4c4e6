#include "scene/loop_check.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "scene/scene_data.hpp"

namespace mode13 {
namespace {

// Each suspect costs two loads of the scene.
constexpr std::size_t kMaxSuspects = 24;

Image picture_at(const Scene& scene, Fraction t) {
  Image image(scene.info().drawn_size);
  scene.data().draw_at(t, image.view());
  return image;
}

std::size_t visibly_different(const Image& a, const Image& b) {
  constexpr int kRounding = 2;
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.values().size(); ++i) {
    const Color p = unpack(a.values()[i]);
    const Color q = unpack(b.values()[i]);
    const int largest = std::max(
        {std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
    if (largest > kRounding && (p.a != 0 || q.a != 0)) ++count;
  }
  return count;
}

/// The first frame, were `value` to start at `from`. It still visits `to`, so that automatic
/// framing stays the same.
Image first_picture_with(const Scene& scene, const OpenValue& value, const Json& from,
                         const Json& to) {
  SceneSource source = scene.data().source;
  source.overrides.push_back({value.place.key, to_text(Json::Object{{"from", from}, {"to", to}})});
  Inputs inputs;
  return picture_at(load_scene(std::move(source), inputs), 0);
}

bool ends_look_different(const Scene& scene, const OpenValue& value, std::size_t allowed) {
  try {
    return visibly_different(first_picture_with(scene, value, value.first, value.last),
                             first_picture_with(scene, value, value.last, value.first)) > allowed;
  } catch (const Error&) {
    return true;  // The straight way between its ends is blocked, so they are far apart.
  }
}

}  // namespace

std::vector<Diagnostic> check_loop(const Scene& scene) {
  const Scene::Data& data = scene.data();
  if (data.stage.playback != Playback::kLoop || scene.info().frames < 2) return {};

  // Rounding may move a few edges. A jump counts once it is a fair part of an ordinary step.
  const Image first = picture_at(scene, 0);
  const std::size_t allowed =
      visibly_different(first, picture_at(scene, {1, scene.info().frames})) / 20;
  if (visibly_different(first, picture_at(scene, 1)) <= allowed) return {};

  constexpr std::string_view kOtherwise = R"(or set "playback" to "once" or "bounce")";
  std::vector<Diagnostic> warnings;
  if (data.effect->timing().one_way) {
    warnings.push_back({Severity::kWarning, data.params.effect.place,
                        fmt::format("the loop does not close: the walk ends away from its start; "
                                    "lead it back, {}",
                                    kOtherwise)});
  }
  std::size_t suspects = 0;
  for (const OpenValue& value : data.open_values) {
    // A shot has its own clock, and is not meant to end as it began.
    if (value.place.key.find(".shots.") != std::string::npos) continue;
    if (++suspects > kMaxSuspects && !warnings.empty()) break;
    if (suspects <= kMaxSuspects && !ends_look_different(scene, value, allowed)) continue;
    warnings.push_back({Severity::kWarning, value.place,
                        fmt::format("the loop does not close: this starts at {} and ends at {}; "
                                    "end on a value that looks the same, {}",
                                    to_text(value.first), to_text(value.last), kOtherwise)});
  }
  return warnings;
}

}  // namespace mode13
