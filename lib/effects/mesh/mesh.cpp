#include "effects/mesh/mesh.hpp"

#include <fmt/format.h>

#include "effects/mesh/mesh_effect.hpp"

namespace mode13 {

constexpr auto names_of(LightSpace /*space*/) { return names("world", "camera"); }
constexpr auto names_of(MeshVisibility /*visibility*/) { return names("zbuffer", "painter"); }

namespace {

constexpr std::size_t kMaxLights = 256;
constexpr std::size_t kMaxMeshObjects = 100'000;

std::size_t count_objects(const Json* list) {
  if (list == nullptr || list->array() == nullptr) return 0;
  std::size_t count = 0;
  for (const Json& object : *list->array()) count += 1 + count_objects(object.find("children"));
  return count;
}

struct MeshParams final : EffectParams {
  std::vector<MeshObjectParams> objects;
  MeshSetting setting;

  void describe(Fields& fields) override {
    // Once read, an object takes a hundred times the room of its text.
    if (fields.node() != nullptr &&
        count_objects(fields.node()->json().find("objects")) > kMaxMeshObjects) {
      throw Error(fields.place("objects"),
                  fmt::format("too many objects; the limit is {}", kMaxMeshObjects));
    }
    fields.add("objects", objects, "What there is to see.", {.required = true});
    setting.describe(fields);
  }

  std::unique_ptr<Effect> build(const Stage& stage) override {
    // The rasteriser's number formats count on this.
    check_picture_size("the frame, in samples,", stage.size.width, stage.size.height);
    return std::make_unique<MeshEffect>(std::move(objects), std::move(setting), stage);
  }
};

}  // namespace

void LightParams::describe(Fields& fields) {
  fields.add("direction", direction, "Toward a light that is far away.");
  fields.add("position", position, "Of a light that shines every way, and does not fade.");
  fields.add("color", color, "Tints what it lights.");
  fields.add("intensity", intensity, "Multiplies its colour.", {.min = 0});
  fields.add("space", space,
             "With `camera` it follows the eye: x right, y up, z toward the viewer.");
  fields.at_most_one({"direction", "position"});
  fields.check(direction || position, {}, R"(a light needs a "direction" or a "position")");
  fields.check(!direction || direction->moves() || direction->at(0) != Vec3{}, "direction",
               "[0, 0, 0] points nowhere");
}

void OutlineParams::describe(Fields& fields) {
  fields.add("color", color, "Of the line.");
  fields.add("width", width, "In pixels, outside what it goes round.", {.min = 0, .max = 32});
  fields.add("step", step,
             "How far one surface must be in front of another to be outlined against it, in "
             "heights of the view.",
             {.positive = true});
}

void MeshSetting::describe(Fields& fields) {
  fields.add("camera", camera, "Where the objects are seen from.",
             {.when_left_out = "it looks along -z, and shows everything"});
  fields.add("lights", lights, "They add up.",
             {.when_left_out = "one from over the viewer's right shoulder"});
  fields.check(lights.size() <= kMaxLights, "lights",
               fmt::format("too many lights; the limit is {}", kMaxLights));
  fields.add("ambient", ambient, "The light that reaches every face.", {.min = 0});
  describe_fog(fields, fog);
  fields.add("visibility", visibility,
             "Whether the nearest face is found at each pixel, or faces are painted far to near.");
  fields.add("outline", outline, "A line round whatever stands in front of something else.");
}

std::unique_ptr<EffectParams> make_mesh_params() { return std::make_unique<MeshParams>(); }

}  // namespace mode13
