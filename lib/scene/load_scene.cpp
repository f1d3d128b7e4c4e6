#include <fmt/format.h>

#include "params/override.hpp"
#include "scene/scene_data.hpp"
#include "texture/library.hpp"

namespace mode13 {
namespace {

constexpr int kUsualFrames = 50;

Json parse_source(const SceneSource& source, Diagnostics& diagnostics) {
  const std::string file = source.file.string();
  Json json = parse_json(source.text, file, &diagnostics);
  if (json.object() == nullptr) {
    throw Error({file, json.line, json.column}, R"(a scene is an object with an "effect")");
  }
  for (const Override& change : source.overrides) set_path(json, change.key, change.value);

  // A later format's other keys would only be noise.
  const Json* version = json.find("version");
  if (version != nullptr && version->number() != nullptr && *version->number() > kSceneVersion) {
    throw Error({file, version->line, version->column, "version"},
                fmt::format("this scene is version {}, and this mode13 reads up to version {}; "
                            "upgrade mode13",
                            *version->number(), kSceneVersion));
  }
  return json;
}

/// Reads the keys, loads the textures and builds the effect, reporting to `reading`.
void read_and_build(const Json& json, Reading& reading, Playback usual_playback,
                    SharedFraming* framing, Scene::Data& scene) {
  const Node root(json, reading);
  std::optional<Node> named_textures;
  for (const Json::Member& member : *json.object()) {
    if (member.key == "textures") named_textures = root.member(member);
  }
  const auto build_for_texture = [&](const Node& node, Size size) {
    EffectRecipe recipe;
    Param<EffectRecipe>::read(node, recipe, {});
    Stage stage = scene.stage;
    stage.size = size;
    stage.samples = 1;
    stage.pixel_aspect = 1;
    return std::shared_ptr<const Effect>(recipe.build(stage));
  };

  Fields::read(root, [&](Fields& fields) {
    scene.params.describe_stage(fields);
    // An effect is still built after a fault here, for its own faults, but on a harmless stage.
    scene.stage = scene.params.stage();
    if (!fields.sound()) scene.stage.size = SceneParams().size;
    scene.stage.playback = scene.params.playback.value_or(usual_playback);
    scene.stage.inputs = &reading.inputs;
    scene.stage.diagnostics = &reading.diagnostics;

    TextureLibrary textures(named_textures, scene.params.seed, build_for_texture);
    reading.textures = &textures;
    scene.params.describe_content(fields);
    scene.open_values = reading.open_values;
    textures.read_unused();
    reading.textures = nullptr;
  });
  scene.stage.framing = framing;
  scene.effect = scene.params.effect.build(scene.stage);
}

void finish(Scene::Data& scene) {
  SceneParams& params = scene.params;
  const Timing timing = scene.effect->timing();
  const bool effect_moves = params.effect.moves || timing.moves;
  params.palette.build(params.size, effect_moves,
                       [&](Fraction t, ImageView frame) { scene.draw_at(t, frame); });
  const int usual_frames = effect_moves || params.palette.moves() ? kUsualFrames : 1;
  scene.info = {.drawn_size = params.size,
                .scale = {params.scale[0], params.scale[1]},
                .frames = params.frames.value_or(timing.frames.value_or(usual_frames)),
                .plays = scene.stage.playback == Playback::kOnce ? 1 : kForever,
                .palette = params.palette.colors()};
  if (scene.info.frames > kMaxFrames) {
    throw Error(params.effect.place,
                fmt::format("its natural length passes the limit of {} frames; set \"frames\"",
                            kMaxFrames));
  }
}

}  // namespace

Scene load_scene(SceneSource source, Inputs& inputs, SharedFraming* framing) {
  inputs.note(source.file);
  Diagnostics diagnostics;
  const Json json = parse_source(source, diagnostics);
  const auto load = [&](Playback usual_playback) {
    auto loaded = std::make_shared<Scene::Data>();
    Reading reading{source.file, diagnostics, inputs};
    read_and_build(json, reading, usual_playback, framing, *loaded);
    diagnostics.throw_if_errors();
    return loaded;
  };
  std::shared_ptr<Scene::Data> scene = load(Playback::kLoop);
  // Only a built walk knows where it ends, and effects are built for their playback.
  if (!scene->params.playback && scene->effect->timing().one_way) scene = load(Playback::kOnce);

  finish(*scene);
  scene->info.inputs = inputs.paths();
  scene->warnings = diagnostics.all();
  scene->source = std::move(source);
  return Scene(std::move(scene));
}

}  // namespace mode13
