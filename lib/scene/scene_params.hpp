#pragma once

#include "effects/registry.hpp"
#include "scene/scene_palette.hpp"

namespace mode13 {

inline constexpr int kSceneVersion = 1;

/// The top level of a scene file.
struct SceneParams {
  Size size{320, 240};
  std::array<int, 2> scale{1, 1};
  std::variant<double, Vec2> pixel_aspect = 1.0;
  int antialias = 1;
  std::optional<int> frames;
  double fps = 25;
  std::optional<Playback> playback;
  int seed = 0;
  Color background = kBlack;
  ScenePalette palette;
  EffectRecipe effect;

  /// The keys that say what the effect is drawn on. They are read first, as textures need them.
  void describe_stage(Fields& fields);
  void describe_content(Fields& fields);

  /// Lacks only what the loader owns: the inputs and diagnostics.
  Stage stage() const;
};

}  // namespace mode13
