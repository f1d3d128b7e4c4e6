#include "scene/scene_params.hpp"

#include "mode13/scene.hpp"

namespace mode13 {

constexpr auto names_of(Playback /*playback*/) { return names("loop", "once", "bounce"); }

namespace {

/// The `textures` object, whose members the texture library reads as they are needed.
struct NamedTextures {};

}  // namespace

template <>
struct Param<NamedTextures> {
  static void read(const Node& node, NamedTextures& /*textures*/, const Rule& /*rule*/) {
    if (node.json().object() == nullptr) node.expected("an object");
  }
  static Json schema(Schema& schema, const Rule& rule) {
    return Param<Named<Texture>>::schema(schema, rule);
  }
};

void SceneParams::describe_stage(Fields& fields) {
  std::string schema;
  int version = kSceneVersion;
  fields.add("$schema", schema, "Where editors find the schema.");
  fields.add("version", version, "The version of the scene format.",
             {.min = 1, .max = kSceneVersion});
  fields.add("size", size, "The pixels drawn.");
  fields.add("scale", scale, "Enlarges each pixel to a block, after drawing and dithering.",
             {.min = 1, .max = kMaxSide, .uniform = true});
  fields.add("pixel_aspect", pixel_aspect,
             "A pixel's width over its height on the intended screen, or [width, height].",
             {.min = 0.01, .max = 10000, .when_left_out = "1"});
  fields.add("antialias", antialias, "Draws n x n samples a pixel.", {.min = 1, .max = 4});
  fields.add("frames", frames, "The frames written.",
             {.min = 1,
              .max = kMaxFrames,
              .when_left_out = "the effect's natural length, else 50 if anything moves, else 1"});
  fields.add("fps", fps, "Frames a second.", {.min = 0.001, .max = 10000});
  fields.add("playback", playback, "How the clock t runs over the frames.",
             {.when_left_out = "`loop`, but `once` for a walk that does not return"});
  fields.add("seed", seed, "The only source of randomness.",
             {.min = std::numeric_limits<int>::min(), .max = std::numeric_limits<int>::max()});
  fields.add("background", background, "What the effect is drawn over. It may be `transparent`.");
  if (!fields.sound()) return;

  const auto check_size = [&](std::string_view key, const char* what, int across, int down) {
    fields.node()->reading().diagnostics.attempt(fields.place(key), [&] {
      check_picture_size(what, std::int64_t{size.width} * across, std::int64_t{size.height} * down);
    });
  };
  check_size("scale", "the enlarged frame", scale[0], scale[1]);
  check_size("antialias", "the frame, counted in samples,", antialias, antialias);
}

void SceneParams::describe_content(Fields& fields) {
  NamedTextures textures;
  palette.describe(fields);
  fields.add("textures", textures, "Textures by name. A name is no colour's and holds no dot.");
  fields.add("effect", effect, "What is drawn.", {.required = true});
}

Stage SceneParams::stage() const {
  const Vec2* shape = std::get_if<Vec2>(&pixel_aspect);
  const double aspect = shape == nullptr  ? std::get<double>(pixel_aspect)
                        : (*shape)[1] > 0 ? (*shape)[0] / (*shape)[1]
                                          : 0;
  return {.size = {size.width * antialias, size.height * antialias},
          .samples = antialias,
          .pixel_aspect = aspect > 0 ? aspect : 1,
          .background = background,
          .playback = playback.value_or(Playback::kLoop),
          .fps = Fraction::nearest(fps),
          .frames = frames,
          .seed = seed};
}

std::string scene_schema() {
  Schema schema;
  const Json top_level = Fields::schema(schema, [](Fields& fields) {
    SceneParams params;
    params.describe_stage(fields);
    params.describe_content(fields);
  });
  Json document = Json::Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                               {"title", "mode13 scene"}};
  for (const auto& [key, value] : *top_level.object()) document[key] = value;
  document["$defs"] = schema.definitions();
  return to_text(document, 2) + "\n";
}

}  // namespace mode13
