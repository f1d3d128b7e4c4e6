#include "effects/mesh/baked_model.hpp"
#include "effects/mesh/scenes.hpp"
#include "scene/scene_data.hpp"

namespace mode13::mesh_test {
namespace {

Model baked(std::string_view objects) {
  return baked_model(*Scene::parse(scene_text({8, 8}, objects)).data().effect).value_or(Model{});
}

/// The first vertex of an object with these keys, in the world.
glm::vec3 moved(std::string_view keys) {
  return baked(
             fmt::format(R"({{"vertices": [[1, 2, 3], [3, 6, 7]], "style": "points", {}}})", keys))
      .meshes.at(0)
      .positions[0];
}

/// Checks that no frame touches an edge; gives how much of the frame the objects span, in all.
double framed_share(const Scene& scene) {
  const Size size = scene.info().size();
  double share = 0;
  for (int i = 0; i < scene.info().frames; ++i) {
    const Rect box = drawn_box(scene.frame(i));
    const int across = std::min(box.x, size.width - box.x - box.width);
    const int down = std::min(box.y, size.height - box.y - box.height);
    CHECK((std::min(across, down) > 0 && !box.empty()));
    share = std::max({share, 1 - 2.0 * across / size.width, 1 - 2.0 * down / size.height});
  }
  return share;
}

TEST_CASE("objects scale, turn about x, y and z round their pivot, then move", "[mesh]") {
  CHECK(moved(R"("rotation": [90, 0, 0])") == glm::vec3(1, -3, 2));
  CHECK(moved(R"("rotation": [0, 90, 0])") == glm::vec3(3, 2, -1));
  CHECK(moved(R"("rotation": [90, 90, 90], "scale": [2, 1, 1], "position": [10, 0, 0])") ==
        glm::vec3(13, 2, -2));
  CHECK(moved(R"("scale": 2, "pivot": [1, 1, 1])") == glm::vec3(1, 3, 5));
  CHECK(moved(R"("scale": 2, "pivot": "center")") == glm::vec3(0, 0, 1));
  CHECK(moved(R"("fit": true, "scale": 3)") == glm::vec3(-1, -2, -2));
}

TEST_CASE("children move with their parent, and take the look of a group", "[mesh]") {
  const Model model = baked(R"({"color": "red", "position": [5, 0, 0], "children": [
      {"shape": "plane", "scale": 2, "children": [{"shape": "plane", "position": [0, 0, 1]}]},
      {"shape": "plane", "color": "blue", "texture": {"pixels": ["#.#"]}}]})");
  REQUIRE(model.meshes.size() == 3);
  const auto material = [&](int mesh) { return model.materials[model.meshes[mesh].material]; };
  CHECK(model.meshes[1].positions[0] == glm::vec3(3, 2, 2));
  CHECK(material(0).color == rgb(0xff0000));
  CHECK(material(1).color == kWhite);
  CHECK(material(2).color == rgb(0x0000ff));
  CHECK(material(2).texture->size() == Size{3, 1});
  CHECK(!baked_model(*Scene::parse(R"({"effect": {"type": "tunnel"}})").data().effect));
}

TEST_CASE("automatic framing fills the frame and cuts nothing off", "[mesh]") {
  const std::string objects = R"({"shape": "cube", "scale": [3, 1, 0.5], "position": [40, -7, 9],
      "rotation": [{"from": 0, "to": 360}, 0, 0]})";
  for (const char* camera : {R"("fov": 100)", R"("projection": "orthographic")", R"("fov": 20)"}) {
    for (const Size size : {Size{90, 40}, Size{40, 90}}) {
      const std::string keys = fmt::format(R"("camera": {{{},
          "orbit": {{"azimuth": {{"from": 0, "to": 720}}, "elevation": 25}}}},)",
                                           camera);
      INFO(keys << size.width);
      CHECK(framed_share(Scene::parse(
                scene_text(size, objects, keys, R"("frames": 15, "pixel_aspect": 0.8,)"))) > 0.75);
    }
  }
  for (const char* keys : {R"("camera": {"up": [1, 0.2, 0]},)", R"("outline": {"width": 9},)",
                           R"("camera": {"target": [44, -7, 9]},)",
                           R"("camera": {"orbit": {"elevation": {"from": 0, "to": 360}}},)"}) {
    INFO(keys);
    CHECK(framed_share(Scene::parse(scene_text({70, 60}, objects, keys, R"("frames": 8,)"))) >
          0.55);
  }
}

TEST_CASE("framing holds a brief leap, whatever the number of frames", "[mesh]") {
  const std::string leap = R"({"shape": "cube", "position": [0,
      {"keys": [[0.33332, 0], [0.333333333, 9], [0.33335, 0]]}, 0]})";
  const Scene scene = Scene::parse(scene_text({40, 60}, leap, "", R"("frames": 3,)"));
  CHECK(framed_share(scene) > 0.8);
  CHECK(still({40, 60}, leap, "", R"("frames": 1,)") == scene.frame(0));
}

TEST_CASE("an orbit is the same as turning the object the other way", "[mesh]") {
  const auto turned = [](int azimuth, int rotation) {
    return still(
        {50, 40},
        fmt::format(R"({{"shape": "cube", "scale": [2, 1, 0.5], "rotation": [0, {}, 0]}})",
                    rotation),
        fmt::format(R"("camera": {{"orbit": {{"azimuth": {}, "elevation": 30}}}},)", azimuth));
  };
  CHECK(likeness(turned(40, 0), turned(0, -40), 1) > 0.998);
}

TEST_CASE("looking straight down or up, or from the target, shows the model", "[mesh]") {
  for (const char* camera :
       {R"("position": [0, 5, 0])", R"("position": [0, -5, 0])", R"("orbit": {"elevation": 90})",
        R"("position": [0, 0, 0])", R"("position": [0, 0, 5], "up": [0, 0, 1])"}) {
    CHECK(ink(still({20, 20}, R"({"shape": "cube"})",
                    fmt::format(R"("camera": {{{}}},)", camera))) >= 100);
  }
}

TEST_CASE("the variants of a sweep share one framing", "[mesh]") {
  SharedFraming framing;
  Inputs inputs;
  const auto box_at = [&](int x) {
    const std::string text =
        scene_text({80, 40}, fmt::format(R"({{"shape": "plane", "position": [{}, 0, 0]}})", x));
    return drawn_box(load_scene({text, "scene.json", {}}, inputs, &framing).frame(0));
  };
  for (const int x : {0, 6}) box_at(x);
  const Rect left = box_at(0);
  const Rect right = box_at(6);
  CHECK(left.size() == right.size());
  CHECK(left.x == 80 - right.x - right.width);
  CHECK(left.x + left.width < right.x);
}

TEST_CASE("a clip gives the natural length, and stays in the frame", "[mesh]") {
  const auto file = test::corpus("models/gltf/Fox/Fox.gltf");
  if (!file) return;
  const auto fox = [&](std::string_view animation, std::string_view top = "") {
    return Scene::parse(scene_text(
        {64, 48},
        fmt::format(R"({{"file": "{}", "animation": {{{}}}}})", file->string(), animation),
        R"("camera": {"orbit": {"azimuth": 90}},)", top));
  };
  const Scene walk = fox(R"("clip": "Walk")");
  CHECK(walk.info().frames == 18);  // 0.708 s.
  CHECK(framed_share(walk) > 0.7);
  CHECK(walk.frame(0) != walk.frame(6));
  CHECK(fox(R"("clip": 1, "cycles": 2)", R"("fps": 50,)").info().frames == 71);
  CHECK(fox(R"("time": 0.5)").info().frames == 1);
  CHECK(
      test::contains(test::error_of([&] { fox(R"("clip": "walk")"); }), R"(did you mean "Walk"?)"));
}

TEST_CASE("an object's keys override those of its file", "[mesh]") {
  const test::TempDir folder;
  folder.write("a.mtl", "newmtl a\nKd 1 0 0\n");
  folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
  const auto middle = [&](std::string_view keys) {
    const std::string object = fmt::format(R"({{"file": "a.obj", "shading": "none" {}}})", keys);
    return Scene::parse(scene_text({20, 20}, object), folder / "scene.json").frame(0).at(10, 10);
  };
  CHECK(middle("") == pack(rgb(0xff0000)));
  CHECK(middle(R"(, "color": "blue")") == pack(rgb(0x0000ff)));
}

TEST_CASE("faults in a mesh scene name their place", "[mesh]") {
  const auto fault = [](const std::string& objects, std::string_view keys = "") {
    return test::error_of([&] { Scene::parse(scene_text({8, 8}, objects, keys)); });
  };
  const std::string three =
      R"({"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2])";
  const std::pair<std::string, const char*> cases[] = {
      {three + ", [0, 3, 1]]}", "objects.0.triangles.1.1: expected a whole number from 0 to 2"},
      {three + ", [0, -1, 1]]}", "objects.0.triangles.1.1"},
      {three + R"(], "uvs": [[0, 0]]})", "objects.0.uvs: has 1 entries"},
      {three + R"(], "triangle_colors": ["red", "red"]})", "objects.0.triangle_colors: has 2"},
      {three + R"(], "shape": "cube"})", "cannot go with"},
      {R"({"vertices": [[0, 0, 0]]})", R"(needs "triangles")"},
      {R"({"shape": "cube", "normals": [[0, 0, 1]]})", R"(goes only with "vertices")"},
      {R"({"children": [{"color": "red"}]})", "objects.0.children.0: an object needs"},
      {R"({"file": "nowhere.obj"})", "objects.0.file"}};
  for (const auto& [objects, message] : cases) {
    INFO(fault(objects));
    CHECK(test::contains(fault(objects), message));
  }
  CHECK(test::contains(fault("", R"("lights": [{}],)"), "lights.0: a light needs"));

  std::string crowd = R"({"shape": "knot", "segments": 128})";
  for (int i = 0; i < 9; ++i) crowd += "," + crowd;
  CHECK(test::contains(fault(crowd), "triangles; the limit is 20000000"));
  std::string throng = "0";
  for (int i = 0; i < 17; ++i) throng += "," + throng;
  CHECK(test::contains(fault(throng), "objects: too many objects"));
}

}  // namespace
}  // namespace mode13::mesh_test
