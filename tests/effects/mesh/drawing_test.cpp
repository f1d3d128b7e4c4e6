#include "core/random.hpp"
#include "effects/mesh/scenes.hpp"
#include "scene/scene_data.hpp"

namespace mode13::mesh_test {
namespace {

constexpr std::string_view kFromFive = R"("camera": {"position": [0, 0, 5]},)";
constexpr Pixel kRed = pack(rgb(0xff0000));
constexpr Pixel kBlue = pack(rgb(0x0000ff));

Image unturned_cube(const std::string& style, const std::string& antialias = "1") {
  return Scene::load(test::source_path("scenes/cube-solid.json"),
                     {{"effect.objects.0.style", style},
                      {"background", "transparent"},
                      {"antialias", antialias}})
      .frame(0);
}

TEST_CASE("the classic cube covers its exact pixels in every style", "[mesh]") {
  const Image solid = unturned_cube("solid");
  CHECK(drawn_box(solid) == Rect{112, 60, 96, 80});
  CHECK(std::ranges::count(solid.values(), solid.at(160, 100)) == 96 * 80);

  const Image points = unturned_cube("points");
  CHECK(ink(points) == 8);
  for (const auto& [x, y] : {std::pair(112, 60), {208, 140}, {125, 71}, {194, 128}}) {
    CHECK(points.at(x, y) == pack(rgb(0xffc0cb)));
  }

  const Image wireframe = unturned_cube("wireframe");
  const Image hidden = unturned_cube("hidden_line");
  for (int x = 112; x <= 208; ++x) CHECK((hidden.at(x, 60) & hidden.at(x, 140)) != 0);
  for (int y = 60; y <= 140; ++y) CHECK((hidden.at(112, y) & hidden.at(208, y)) != 0);
  CHECK(wireframe.at(160, 71) != 0);
  CHECK(hidden.at(160, 71) == 0);
  CHECK(std::abs(ink(hidden) - (2 * 96 + 2 * 80 + 95)) < 8);  // The front face and its diagonal.
}

TEST_CASE("points, lines and outlines keep their size under antialias", "[mesh]") {
  CHECK(std::abs(ink(unturned_cube("points", "3")) - 8) < 0.1);
  CHECK(std::abs(ink(unturned_cube("hidden_line", "2")) / ink(unturned_cube("hidden_line")) - 1) <
        0.03);
  for (const char* top : {"", R"("antialias": 4,)"}) {
    const Image image =
        still({40, 60}, R"({"shape": "plane", "scale": 12, "position": [20, 36, 0]})",
              pixel_camera({40, 60}) + R"("outline": {"width": 3, "color": "red"},)", top);
    CHECK(drawn_box(image) == Rect{5, 9, 30, 30});
    for (int i = 0; i < 3; ++i) CHECK((image.at(5 + i, 24) & image.at(20, 9 + i)) == kRed);
    CHECK(image.at(8, 24) != kRed);
  }
}

TEST_CASE("an outline marks what stands in front, but not a slope or the frame's edge", "[mesh]") {
  const std::string floor =
      R"({"shape": "plane", "rotation": [-90, 0, 0], "scale": 30, "position": [0, -1, 0]})";
  const std::string keys = std::string(kFromFive) + R"("outline": {"color": "red"},)";
  CHECK(std::ranges::count(still({60, 60}, floor, keys).values(), kRed) == 60);
  const Image image =
      still({60, 60},
            R"({"shape": "plane", "scale": 9, "position": [0, 0, -2]}, {"shape": "plane"})", keys);
  CHECK(std::ranges::count(image.values(), kRed) == 4 * 24);
}

TEST_CASE("a tessellated quad covers each pixel exactly once", "[mesh]") {
  constexpr int kCells = 6;
  Random random(1, "quad");
  std::string vertices;
  std::string triangles;
  for (int i = 0; i < (kCells + 1) * (kCells + 1); ++i) {
    // Half pixels put many edges and corners right on the samples.
    const auto place = [&](int cell) {
      return 2.5 + cell * 7 + (cell % kCells == 0 ? 0 : random.below(7) / 2.0 - 1.5);
    };
    const double x = place(i % (kCells + 1));
    vertices += fmt::format("{}[{}, {}, 0]", i > 0 ? "," : "", x, place(i / (kCells + 1)));
    if (i % (kCells + 1) == kCells || i / (kCells + 1) == kCells) continue;
    triangles += fmt::format("{0}[{1}, {2}, {4}], [{1}, {3}, {4}]", i > 0 ? "," : "", i, i + 1,
                             i + kCells + 1, i + kCells + 2);
  }
  const Image image = still({50, 50},
                            fmt::format(R"({{"vertices": [{}], "triangles": [{}],
      "shading": "none", "alpha": "blend", "color": "#ffffff80"}})",
                                        vertices, triangles),
                            pixel_camera({50, 50}));
  CHECK(std::ranges::count(image.values(), 0x80ffffffU) == 42 * 42);
  CHECK(drawn_box(image) == Rect{2, 5, 42, 42});  // The top and left edges are in.
}

TEST_CASE("a floor that runs behind the camera reaches the bottom of the frame", "[mesh]") {
  for (const Size size : {Size{64, 48}, Size{32768, 4}}) {
    const Image image = still(size, R"({"shape": "plane", "rotation": [-90, 17, 0], "scale": 1e9,
        "position": [0, -1, 0], "shading": "none", "alpha": "blend", "color": "#ffffff80"})",
                              kFromFive);
    CHECK(std::ranges::count(image.values(), 0x80ffffffU) == size.width * size.height / 2);
    CHECK(drawn_box(image).y == size.height / 2);
  }
}

TEST_CASE("near and far planes cut where they say", "[mesh]") {
  // The floor is at distance z on the row 48 / z below the middle.
  const Image image = still({8, 48}, R"({"shape": "plane", "rotation": [-90, 0, 0], "scale": 50})",
                            R"("camera": {"position": [0, 1, 0], "target": [0, 1, -1],
                               "near": 3, "far": 12},)");
  CHECK(drawn_box(image) == Rect{0, 28, 8, 12});
}

TEST_CASE("crossing faces meet in a straight line, unless they are painted in order", "[mesh]") {
  const std::string planes = R"({"shading": "none", "children": [
      {"shape": "plane", "color": "red", "rotation": [0, 50, 0]},
      {"shape": "plane", "color": "blue", "rotation": [0, -30, 0]}]})";
  const Image image = still({64, 64}, planes, kFromFive);
  for (int y = 20; y < 44; ++y) CHECK((image.at(31, y) == kRed && image.at(32, y) == kBlue));

  const std::string leaning = R"({"shading": "none", "children": [
      {"vertices": [[-1, -1, 1], [1, -1, -0.5], [0, 1, 0]], "triangles": [[0, 1, 2]], "color": "red"},
      {"vertices": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]], "triangles": [[0, 1, 2]], "color": "blue"}]})";
  CHECK(still({64, 64}, leaning, kFromFive).at(39, 41) == kBlue);
  CHECK(
      still({64, 64}, leaning, std::string(kFromFive) + R"("visibility": "painter",)").at(39, 41) ==
      kRed);
}

TEST_CASE("faces that do not cross look the same painted in order", "[mesh]") {
  const std::string stack = R"(
      {"shape": "plane", "color": "#ff000080", "alpha": "blend", "position": [0.5, 0, 1]},
      {"shape": "plane", "color": "#00ff0080", "alpha": "blend", "position": [0, 0.5, -2]},
      {"shape": "plane", "texture": {"pixels": ["#.", ".#"]}, "position": [-0.5, 0, 2]},
      {"shape": "plane", "style": "wireframe", "position": [-0.7, 0, -1]},
      {"shape": "plane", "color": "blue"})";
  CHECK(still({24, 24}, stack, std::string(kFromFive) + R"("visibility": "painter",)") ==
        still({24, 24}, stack, kFromFive));
}

TEST_CASE("a long line has one pixel in each column, even where it is clipped", "[mesh]") {
  const Image image =
      still({300, 100}, R"({"vertices": [[-3e4, -9e3, 0], [3e4, 9e3, 0], [0, 9e4, 0]],
      "triangles": [[0, 1, 2]], "style": "wireframe"})",
            pixel_camera({300, 100}));
  CHECK(ink(image) == 300);
  for (int x = 0; x < 300; ++x) CHECK(image.at(x, 99 - static_cast<int>((x + 0.5) * 0.3)) != 0);
}

TEST_CASE("culling drops backs, and a mirrored object keeps its outside", "[mesh]") {
  const auto ink_of = [](std::string_view keys) {
    return ink(still({20, 20}, fmt::format(R"({{"shape": "plane", "cull": "back", {}}})", keys),
                     kFromFive));
  };
  CHECK(ink_of(R"("scale": [-1, 1, 1])") == 64);
  CHECK(ink_of(R"("rotation": [0, 180, 0])") == 0);
  CHECK(ink_of(R"("rotation": [0, 180, 0], "style": "wireframe")") == 0);
  CHECK(ink_of(R"("style": "points")") == 4);
  const Image ball = still({40, 40}, R"({"shape": "sphere"})", kFromFive);
  CHECK(likeness(ball,
                 still({40, 40}, R"({"shape": "sphere", "scale": [-1, 1, 1], "cull": "back"})",
                       kFromFive),
                 2) == 1);
}

TEST_CASE("winding, zero normals and triangles with no area do not spoil the light", "[mesh]") {
  const auto quad = [](std::string_view keys) {
    return still({20, 20},
                 fmt::format(R"({{"vertices": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]],
        "triangles": [[0, 1, 2], [0, 3, 2], [1, 1, 3], [2, 2, 2]], {}}})",
                             keys),
                 kFromFive);
  };
  const Image flat = quad(R"("shading": "flat")");
  CHECK(std::ranges::count(flat.values(), pack(rgb(0xdadada))) == 64);  // 0.2 + 0.8 x 2 / sqrt 6.
  CHECK(quad(R"("shading": "gouraud")") == flat);
  CHECK(quad(R"("normals": [[0, 0, 1], [0, 0, 2], [0, 0, 1], [0, 0, 1]])") == flat);
  CHECK(quad(R"("normals": [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]])") == flat);
}

TEST_CASE("textures stand upright, in either mapping, by vertex or by corner", "[mesh]") {
  const auto textured = [](std::string_view keys) {
    return still({40, 40},
                 fmt::format(R"({{"shading": "none", "texture": {{"pixels": ["rb", ".h"],
        "colors": {{"r": "red", "b": "blue", ".": "#00ff0040", "h": "#ffffffc0"}}}}, {}}})",
                             keys),
                 kFromFive);
  };
  const Image plane = textured(R"("shape": "plane")");
  CHECK((plane.at(15, 15) == kRed && plane.at(24, 15) == kBlue));
  CHECK((plane.at(15, 24) == 0 && plane.at(24, 24) == pack(kWhite)));
  CHECK(textured(R"("shape": "plane", "mapping": "affine")") == plane);
  CHECK(textured(R"("vertices": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]],
      "triangles": [[0, 1, 2], [0, 2, 3]],
      "triangle_uvs": [[[0, 1], [1, 1], [1, 0]], [[2, -1], [3, -2], [2, -2]]])") == plane);
  CHECK(textured(R"("shape": "plane", "alpha": "blend")").at(15, 24) == 0x4000ff00);
  CHECK(textured(R"("shape": "plane", "alpha": "opaque")").at(15, 24) == 0xff00ff00);
  CHECK(textured(R"("shape": "cube")").at(14, 26) != 0);  // The far side shows through the hole.
}

TEST_CASE("a mipmapped floor is sharp near the eye and even in the distance", "[mesh]") {
  const Image image = still({32, 96}, R"({"vertices": [[-99, -1, 5], [99, -1, 5], [0, -1, -200]],
      "triangles": [[0, 1, 2]], "uvs": [[-99, 5], [99, 5], [0, -200]], "shading": "none",
      "texture": {"pattern": "checker", "cells": 2, "size": [32, 32], "colors": ["black", "white"],
                  "filter": "mipmap"}})",
                            kFromFive);
  for (const Pixel pixel : image.row(51)) CHECK(test::distance(pixel, 0xff808080) <= 2);
  CHECK(test::distance(image.at(10, 90), image.at(22, 90)) > 240);
}

TEST_CASE("antialiased edges over transparency keep their colour", "[mesh]") {
  const Image image = still({30, 30}, R"({"shape": "cone", "shading": "none", "color": "red"})", "",
                            R"("antialias": 3,)");
  int partial = 0;
  for (const Pixel pixel : image.values()) {
    if (pixel >> 24 != 0) CHECK((pixel | kAlphaMask) == kRed);
    partial += pixel >> 24 != 0 && pixel != kRed ? 1 : 0;
  }
  CHECK(partial > 20);
}

TEST_CASE("a mesh's pixels depend on neither the machine nor the bands", "[mesh]") {
  const std::string objects = R"(
      {"shape": "knot", "segments": 8, "specular": 0.7, "shininess": 11.5, "rotation": [20, 30, 0],
       "texture": {"pattern": "plasma", "size": [16, 16], "filter": "mipmap"}},
      {"shape": "cube", "scale": 0.6, "rotation": [10, 20, 30], "texture": {"pixels": ["#.", ".#"]}},
      {"shape": "sphere", "segments": 8, "alpha": "blend", "color": "#00ff0090", "shading": "gouraud"},
      {"shape": "cone", "segments": 6, "style": "hidden_line", "position": [1, 0, 0], "line_width": 2},
      {"shape": "torus", "segments": 6, "style": "points", "scale": 1.5},
      {"shape": "plane", "rotation": [-90, 0, 0], "scale": 40, "position": [0, -1, 0]})";
  for (const char* visibility : {"zbuffer", "painter"}) {
    const std::string text = scene_text({75, 61}, objects,
                                        fmt::format(R"("visibility": "{}",
        "camera": {{"position": [0.3, 0.5, 3]}}, "outline": {{"width": 2}}, "fog": {{}},)",
                                                    visibility));
    const Scene scene = Scene::parse(text);
    const Image expected = scene.frame(0);
    test::on_every_machine([&] { CHECK(scene.frame(0) == expected); });
    for (const int rows : {1, 7, 61}) {
      Image image(expected.size(), 0);
      const auto drawing = scene.data().effect->prepare(Moment(0));
      for (int top = 0; top < 61; top += rows) {
        drawing->draw({image.view().rows(top, std::min(rows, 61 - top)), top});
      }
      CHECK(image == expected);
    }
  }
}

TEST_CASE("extreme transforms and cameras draw the same on every run, and do no harm", "[mesh]") {
  Random random(5, "extremes");
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return *(choices.begin() + random.below(static_cast<int>(choices.size())));
  };
  const auto vector = [&] {
    std::string text;
    for (const char* before : {"[", ",", ","}) {
      text += before;
      text += pick({"0", "0", "1", "-1", "3", "1e9", "-1e9", "1e-9", "1e-300"});
    }
    return text + "]";
  };
  for (int i = 0; i < 150; ++i) {
    std::string object = R"({"segments": 4, "specular": 1, "shape": )";
    object += pick({R"("cube")", R"("sphere", "shading": "gouraud")", R"("torus")"});
    object +=
        pick({"", R"(, "style": "hidden_line")", R"(, "style": "points")", R"(, "fit": true)",
              R"(, "texture": {"pixels": ["#.", ".#"], "filter": "mipmap"}, "alpha": "blend")"});
    object += "}";
    for (auto depth = random.below(6); depth > 0; --depth) {
      object = fmt::format(R"({{"children": [{}], "rotation": [10, 20, 30], "scale": )", object);
      object += vector();
      object += pick({R"(, "position": )", R"(, "pivot": )"});
      object += vector() + "}";
    }
    std::string keys = R"("outline": {}, "fog": {}, "camera": {"up": )" + vector();
    keys +=
        pick({"", R"(, "projection": "orthographic")", R"(, "fov": 0.001)", R"(, "fov": 179.9)"});
    for (const char* key : {"position", "target"}) {
      if (random.below(3) > 0) keys += fmt::format(R"(, "{}": {})", key, vector());
    }
    const std::string text = scene_text({19, 13}, object, keys + "},");
    INFO(text);
    const Scene scene = Scene::parse(text);
    CHECK(scene.frame(0) == scene.frame(0));
  }
}

}  // namespace
}  // namespace mode13::mesh_test
