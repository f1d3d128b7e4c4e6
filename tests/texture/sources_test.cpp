#include <fmt/format.h>

#include <atomic>

#include "mode13/mode13.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "texture/patterns.hpp"

namespace mode13 {
namespace {

Scene showing(std::string_view texture, Size size, std::string_view more = "") {
  return Scene::parse(fmt::format(R"({{"size": [{}, {}], "background": "transparent", {}
      "effect": {{"type": "image", "fit": "stretch", "texture": {}}}}})",
                                  size.width, size.height, more, texture));
}

std::string fault_of(std::string_view texture, std::string_view more = "") {
  return test::error_of([&] { showing(texture, {4, 4}, more); });
}

}  // namespace

TEST_CASE("a string is a colour, a name or a file", "[texture]") {
  CHECK(showing(R"("Teal")", {1, 1}).frame(0).at(0, 0) == pack(rgb(0x008080)));
  CHECK(showing("[1, 2, 3, 4]", {1, 1}).frame(0).at(0, 0) == pack({1, 2, 3, 4}));
  CHECK(showing(R"("wall")", {1, 1}, R"("textures": {"wall": "other", "other": "#1234"},)")
            .frame(0)
            .at(0, 0) == pack({0x11, 0x22, 0x33, 0x44}));
  CHECK(test::contains(fault_of(R"("wal")", R"("textures": {"wall": "red"},)"), R"("wall"?)"));
  CHECK(test::contains(fault_of(R"("wall.png")"), "there is no file wall.png"));
  CHECK(test::contains(fault_of(R"("https://example.com/a.png")"), "no network address"));
  CHECK(test::contains(fault_of(R"("red")", R"("textures": {"red": "blue"},)"), "for a colour"));
  CHECK(test::contains(fault_of(R"({"color": "red", "file": "a.png"})"), "one source"));
  CHECK(test::contains(fault_of(R"({"patern": "xor"})"), R"(did you mean "pattern"?)"));
}

TEST_CASE("pixels are characters, and a crop takes a part", "[texture]") {
  const Image image = showing(R"({"pixels": ["é.█", "█é."], "crop": [1, 0, 2, 2],
      "colors": {"é": "red", ".": "transparent", "█": "#0000ff80"}})",
                              {2, 2})
                          .frame(0);
  CHECK(std::vector(image.values().begin(), image.values().end()) ==
        std::vector<Pixel>{0, pack({0, 0, 255, 128}), pack(rgb(0xff0000)), 0});
  CHECK(test::contains(fault_of(R"({"pixels": ["##", "#"]})"), "pixels.1: this row has 1"));
  CHECK(test::contains(fault_of(R"({"pixels": ["#x"]})"), R"(character 2, "x", has no colour)"));
  CHECK(test::contains(fault_of(R"({"pixels": ["#"], "crop": [0, 0, 2, 1]})"), "within the 1x1"));
}

TEST_CASE("a texture's colours may be animated", "[texture]") {
  const Scene scene = showing(R"({"pattern": "checker", "size": [2, 2],
      "colors": [{"from": "black", "to": "#c86400"}, "white"]})",
                              {2, 2});
  REQUIRE(scene.info().frames == 50);
  CHECK(scene.frame(25).at(0, 0) == pack({100, 50, 0}));
  CHECK(scene.frame(25).at(1, 0) == pack(kWhite));
}

TEST_CASE("patterns tile: the step across the join is like the steps within", "[texture]") {
  const Pattern pattern = GENERATE(Pattern::kNoise, Pattern::kPlasma, Pattern::kGradient);
  const Levels levels =
      draw_pattern({pattern, {90, 70}, usual_cells(pattern), Direction::kDiagonal});
  int within = 0;
  int across_join = 0;
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 90; ++x) {
      int& largest = x == 0 || y == 0 ? across_join : within;
      largest = std::max({largest, std::abs(levels.at(x, y) - levels.at((x + 89) % 90, y)),
                          std::abs(levels.at(x, y) - levels.at(x, (y + 69) % 70))});
    }
  }
  CHECK(within > 0);
  CHECK(across_join <= within + 1);
}

TEST_CASE("the xor pattern is x xor y, and noise follows its seed", "[texture]") {
  CHECK(
      test::share_within(showing(R"({"pattern": "xor", "size": [256, 256]})", {256, 256}).frame(0),
                         0, [](int x, int y) { return pack(rgb(0x010101 * (x ^ y))); }) == 1);
  const auto noise = [](std::string_view own, std::string_view scene) {
    return showing(fmt::format(R"({{"pattern": "noise"{}}})", own), {16, 16}, scene).frame(0);
  };
  CHECK((noise("", R"("seed": 4,)") == noise(R"(, "seed": 4)", "")));
  CHECK((noise("", R"("seed": 4,)") != noise("", "")));
}

TEST_CASE("an animated GIF plays once through, by its own timing", "[texture]") {
  const test::TempDir folder;
  write(showing(R"({"color": {"keys": [[0, "red"], [0.25, "blue"]], "ease": "step"}})", {2, 2},
                R"("frames": 4,)"),
        folder / "clip.gif");
  const Scene scene = Scene::parse(
      R"({"size": [2, 2], "frames": 8, "effect": {"type": "image", "texture": "clip.gif"}})",
      folder / "scene.json");
  CHECK(scene.frame(1).at(0, 0) == pack(rgb(0xff0000)));
  CHECK(scene.frame(2).at(0, 0) == pack(rgb(0x0000ff)));
  CHECK(scene.frame(7).at(0, 0) == pack(rgb(0x0000ff)));
}

TEST_CASE("an effect as a texture is that effect, on the same clock", "[texture]") {
  const std::string tunnel = R"({"type": "tunnel", "travel": {"from": 0, "to": 1}})";
  const Scene nested =
      showing(fmt::format(R"({{"effect": {}, "size": [40, 30]}})", tunnel), {40, 30});
  REQUIRE(nested.info().frames == 50);
  CHECK((nested.frame(7) ==
         Scene::parse(fmt::format(R"({{"size": [40, 30], "effect": {}}})", tunnel)).frame(7)));
  CHECK(showing(R"({"effect": {"type": "tunnel"}})", {4, 4}).info().frames == 1);
}

TEST_CASE("a texture is drawn once a frame, or once in all if it does not move", "[texture]") {
  const bool moves = GENERATE(true, false);
  int draws = 0;
  const auto draw = [&](const Moment&) {
    ++draws;
    return std::make_shared<const Image>(Size{2, 2}, 0);
  };
  const Texture texture({{2, 2}, moves, draw}, Filter::kNearest, {}, {});
  for (int frame = 0; frame < 3; ++frame) {
    const Moment moment({frame, 3});
    for (const Wrap wrap : {Wrap::kRepeat, Wrap::kClamp, Wrap::kRepeat}) {
      CHECK(Texture(texture).at(moment, wrap)->sampling().wrap_u == wrap);
    }
  }
  CHECK(draws == (moves ? 3 : 1));
}

TEST_CASE("cycles and deep nesting are errors", "[texture]") {
  CHECK(test::contains(fault_of(R"("a")", R"("textures": {
      "a": {"effect": {"type": "tunnel", "texture": "b"}},
      "b": {"effect": {"type": "image", "texture": "a"}}},)"),
                       "textures.b.effect.texture: textures.a uses itself"));
  std::string texture = R"("red")";
  for (int i = 0; i < 20; ++i) {
    texture = fmt::format(R"({{"effect": {{"type": "image", "texture": {}}}}})", texture);
  }
  CHECK(test::contains(fault_of(texture), "nest too deeply; the limit is 16"));
}

}  // namespace mode13
