#include <fmt/format.h>

#include "codec/model/model_folder.hpp"
#include "mode13/scene.hpp"
#include "scene/turntable.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"

namespace mode13::test {
namespace {

constexpr std::string_view kShapesScene = R"({"size": [64, 64], "effect": {"type": "mesh",
    "camera": {"position": [3, 4, 7]}, "objects": [
      {"shape": "cone", "segments": 8, "shading": "flat", "position": [1, 1, 0], "scale": [-1, 2, 1]},
      {"shape": "cube", "rotation": [10, 20, 30], "position": [-1, 0, 0]}]}})";

/// A needle along z, far from the origin.
constexpr std::string_view kNeedle =
    "v 100 0 0\nv 102 0 0\nv 101 2 0\nv 101 1 30\nf 1 2 4\nf 2 3 4\nf 3 1 4\nf 3 2 1\n";

Scene small_turntable(const std::filesystem::path& model, const std::string& up = "") {
  return Scene::parse(turntable_scene(model, up), model,
                      {{"size", "[48, 40]"}, {"background", "transparent"}});
}

Rect drawn_part(const Image& image) {
  int left = image.width(), top = image.height(), right = 0, bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (unpack(image.at(x, y)).a == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = std::max(bottom, y + 1);
    }
  }
  return {left, top, right - left, bottom - top};
}

void check_never_cut_off(const Scene& scene) {
  for (int frame = 0; frame < scene.info().frames; frame += 3) {
    const Rect part = drawn_part(scene.frame(frame));
    CAPTURE(frame);
    REQUIRE(!part.empty());
    REQUIRE((part.x > 0 && part.y > 0 && part.x + part.width < 48 && part.y + part.height < 40));
  }
}

TEST_CASE("a turntable is upright, and never cut off", "[turntable]") {
  ModelFolder folder;
  const Model needle = folder.load("a \"needle\".obj", kNeedle);
  const auto stands = [&](const std::string& name, const std::string& up) {
    const Scene scene = small_turntable(folder / name, up);
    check_never_cut_off(scene);
    const Rect part = drawn_part(scene.frame(0));
    return part.height > 4 * part.width;
  };
  CHECK(!stands("a \"needle\".obj", ""));
  CHECK(stands("a \"needle\".obj", "z"));
  CHECK(stands("a \"needle\".obj", "-z"));

  std::string stl = encode_model(needle, "a.stl").back().bytes;
  folder.write("ours.stl", stl);
  folder.write("theirs.STL", stl.replace(0, 3, "CAD"));
  CHECK(!stands("ours.stl", ""));
  CHECK(stands("theirs.STL", ""));

  // In the file's own coordinates the needle now lies along -y.
  folder.write("a.3ds", encode_model(needle, "a.3ds").back().bytes);
  CHECK(small_turntable(folder / "a.3ds", "z").frame(0) ==
        small_turntable(folder / "a.3ds").frame(0));
  CHECK(stands("a.3ds", "-y"));
}

TEST_CASE("a turntable shows a model of lines or points", "[turntable]") {
  const TempDir folder;
  for (const std::string element : {"l", "p"}) {
    check_never_cut_off(small_turntable(
        folder.write("a.obj", "v 0 0 0\nv 1 2 0\nv 0 1 3\n" + element + " 1 2 3\n")));
  }
}

TEST_CASE("a turntable plays a model's clip at its own speed", "[turntable]") {
  const auto models = corpus("models/gltf");
  if (!models) return;
  const Scene fox = small_turntable(*models / "Fox/Fox.gltf");
  CHECK(fox.info().frames == 85);  // 3.417 seconds.
  check_never_cut_off(fox);
  check_never_cut_off(small_turntable(*models / "BoxAnimated/BoxAnimated.glb"));
}

TEST_CASE("an exported scene draws as the scene did", "[turntable]") {
  const std::string format = GENERATE("3ds", "obj", "gltf", "glb", "stl", "ply");
  const TempDir folder;
  const auto file = folder.write("s.json", kShapesScene);
  REQUIRE(run(folder, "mode13 export s.json -o new/m." + format).status == 0);
  const Image before = Scene::load(file).frame(0);
  const std::string objects = fmt::format(R"([{{"file": "new/m.{}"}}])", format);
  const Image after = Scene::load(file, {{"effect.objects", objects}}).frame(0);
  CHECK(share_within(after, 1, [&](int x, int y) { return before.at(x, y); }) > 0.998);
}

TEST_CASE("export converts a model in place, and harms no input", "[turntable]") {
  ModelFolder folder;
  const Model needle = folder.load("a.obj", "mtllib b.mtl\n" + std::string(kNeedle));
  folder.write("b.mtl", "newmtl b\n");
  CHECK(contains(run(folder, "mode13 export a.obj -o a.glb --json").out, "\"triangles\""));
  CHECK(corners_of(read_model(folder / "a.glb", folder.inputs, folder.diagnostics)) ==
        corners_of(needle));

  CHECK(run(folder, "mode13 export a.obj -o b.obj").status == 2);
  CHECK(read_text(folder / "b.mtl") == "newmtl b\n");
  CHECK(!exists(folder / "b.obj"));
  CHECK(contains(run(folder, "mode13 export a.obj -o a.fbx").err, "must end in"));
  folder.write("t.json", R"({"effect": {"type": "image", "texture": "red"}})");
  CHECK(contains(run(folder, "mode13 export t.json -o t.obj").err, "only a mesh effect"));
}

}  // namespace
}  // namespace mode13::test
