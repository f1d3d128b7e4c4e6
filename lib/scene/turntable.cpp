#include "scene/turntable.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "codec/model/formats.hpp"
#include "codec/model/stl/layout.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

constexpr double kTurnSeconds = 3;
constexpr double kLongestTurnSeconds = 20;
constexpr double kTurntableFps = 25;

// The lights go round with the camera: a key light, a cool fill, and a rim from behind.
constexpr std::string_view kStudio = R"({
  "size": [400, 400], "antialias": 3, "background": "#454d5c",
  "effect": {
    "type": "mesh",
    "camera": {"fov": 30, "orbit": {"azimuth": {"from": 30, "to": -330}, "elevation": 20}},
    "ambient": 0.35,
    "lights": [
      {"direction": [-2, 3, 4], "space": "camera", "intensity": 0.68},
      {"direction": [3, -0.5, 2], "space": "camera", "intensity": 0.22, "color": "#d8e4ff"},
      {"direction": [2, 2, -3], "space": "camera", "intensity": 0.3}
    ]
  }
})";

/// The model as an object, with `up` turned to y.
Json upright_object(const std::filesystem::path& model, const std::string& up) {
  using Turns = std::map<std::string, Json::Array>;
  // The reader has turned 3DS from z up already.
  const Turns turns = extension_of(model) == ".3ds" ? Turns{{"x", {0, 0, 90}},
                                                            {"-x", {0, 0, -90}},
                                                            {"y", {90, 0, 0}},
                                                            {"-y", {-90, 0, 0}},
                                                            {"-z", {180, 0, 0}}}
                                                    : Turns{{"x", {0, 0, 90}},
                                                            {"-x", {0, 0, -90}},
                                                            {"z", {-90, 0, 0}},
                                                            {"-z", {90, 0, 0}},
                                                            {"-y", {180, 0, 0}}};
  Json object = Json::Object{{"file", model.filename().string()}};
  if (turns.contains(up)) object["rotation"] = turns.at(up);
  return object;
}

std::string usual_up(const ModelFile& file) {
  const std::string_view bytes(reinterpret_cast<const char*>(file.bytes().data()),
                               file.bytes().size());
  return extension_of(file.path()) == ".stl" && !bytes.starts_with(kStlYUpHeader) ? "z" : "";
}

/// Chooses for whatever the file leaves open.
void dress(Json& object, const Model& model, bool is_gltf) {
  bool plain = true;
  bool faces = false;
  bool lines = false;
  for (const Mesh& mesh : model.meshes) {
    const Material& material = model.materials[mesh.material];
    plain &= mesh.colors.empty() && !material.texture && material.color == kWhite;
    for (const auto& [a, b, c] : mesh.triangles) {
      faces |= b != c;
      lines |= a != b;
    }
  }
  if (!faces) object["style"] = lines ? "wireframe" : "points";
  if (plain) {
    object["color"] = "#e6d5b8";
    object["specular"] = 0.2;
  }
  // Only in glTF does a lack of normals mean flat faces.
  if (!is_gltf) {
    object["shading"] = "phong";
    object["crease_angle"] = 40;
  }
}

std::string scene_text(Json scene, Json object) {
  Json::Array objects;
  objects.push_back(std::move(object));
  scene["effect"]["type"] = "mesh";
  scene["effect"]["objects"] = std::move(objects);
  return to_text(scene);
}

}  // namespace

std::string turntable_scene(const std::filesystem::path& model, const std::string& up) {
  Inputs inputs;
  Diagnostics unreported;  // Loading the scene gives the same warnings.
  ModelFile file(model, inputs.read(model), inputs, unreported);
  file.decodes_textures = false;
  const Model content = read_model(file);

  Json scene = parse_json(kStudio, model.string());
  Json object = upright_object(model, up.empty() ? usual_up(file) : up);
  object["fit"] = true;
  dress(object, content, extension_of(model).starts_with(".gl"));

  // A clip plays whole, at its own speed, as often as makes one turn about the usual length.
  const auto clip =
      std::ranges::find_if(content.clips, [](const Clip& c) { return c.duration > 0; });
  if (clip == content.clips.end()) {
    scene["frames"] = kTurnSeconds * kTurntableFps;
  } else {
    const double cycles = std::round(kTurnSeconds / std::max(clip->duration, 1 / kTurntableFps));
    object["animation"] =
        Json::Object{{"clip", clip - content.clips.begin()}, {"cycles", std::max(cycles, 1.0)}};
    const double seconds = std::max(cycles, 1.0) * clip->duration;
    if (seconds > kLongestTurnSeconds) scene["frames"] = kLongestTurnSeconds * kTurntableFps;
    if (seconds < 1) scene["frames"] = kTurnSeconds * kTurntableFps;
  }
  return scene_text(std::move(scene), std::move(object));
}

std::string bare_model_scene(const std::filesystem::path& model, const std::string& up) {
  return scene_text({}, upright_object(model, up));
}

}  // namespace mode13
