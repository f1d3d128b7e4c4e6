#pragma once

#include "mode13/scene.hpp"
#include "scene/scene_params.hpp"

namespace mode13 {

/// The scene's text and what was set over it: enough to load it again.
struct SceneSource {
  std::string text;
  std::filesystem::path file;
  std::vector<Override> overrides;
};

struct Scene::Data {
  SceneSource source;
  SceneParams params;
  Stage stage;
  std::unique_ptr<const Effect> effect;
  AnimationInfo info;
  std::vector<Diagnostic> warnings;
  std::vector<OpenValue> open_values;

  /// The effect over the background, before the palette.
  void draw_at(Fraction t, ImageView frame) const {
    draw_effect(*effect, Moment(t), stage.background, stage.samples, frame);
  }
};

/// `inputs` learns of every file that is read or missed, even if loading then fails.
Scene load_scene(SceneSource source, Inputs& inputs, SharedFraming* framing = nullptr);

}  // namespace mode13
