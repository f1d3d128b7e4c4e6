#include "mode13/scene.hpp"

#include <fmt/format.h>

#include "scene/loop_check.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13 {
namespace {

Scene tunnel_with(std::string_view keys, const std::vector<Override>& overrides = {}) {
  return Scene::parse(fmt::format(R"({{"size": [48, 36], "effect": {{"type": "tunnel",
      "texture": {{"pattern": "plasma"}}, {}}}}})",
                                  keys),
                      "s.json", overrides);
}

constexpr std::string_view kMoving = R"("travel": {"from": 0, "to": 1})";

}  // namespace

TEST_CASE("one run reports every fault, each with its place and mend", "[scene]") {
  CHECK(test::error_of([] {
          Scene::parse(R"({
  "size": [320, 0],
  "playback": "bonce",
  "textures": {"unused": {"pattern": "brick"}},
  "effect": {
    "type": "tunnel",
    "reapeats": 4,
    "texture": "nowhere.png",
    "fog": {"near": 3, "far": 1}
  }
})",
                       "/none/t.json");
        }) == R"(/none/t.json:2:17: error: size.1: expected a whole number from 1 to 32768, not 0
/none/t.json:3:3: error: playback: unknown value "bonce"; did you mean "bounce"?
/none/t.json:4:27: error: textures.unused.pattern: unknown value "brick"; did you mean "bricks"?
/none/t.json:7:5: error: effect.reapeats: unknown key; did you mean "repeats"?
/none/t.json:8:5: error: effect.texture: there is no file /none/nowhere.png; paths are relative to the scene's folder
/none/t.json:9:24: error: effect.fog.far: the fog's "far" must be beyond its "near")");
}

TEST_CASE("a later version is refused by name, and limits before any memory", "[scene]") {
  const auto fault = [](const std::vector<Override>& overrides) {
    return test::error_of([&] { tunnel_with(kMoving, overrides); });
  };
  CHECK(fault({{"version", "2"}, {"newer", "1"}}) ==
        "s.json: error: version: this scene is version 2, and this mode13 reads up to version 1; "
        "upgrade mode13");
  CHECK(test::contains(fault({{"size", "[30000, 30000]"}}), "150 million pixels"));
  CHECK(test::contains(fault({{"scale", "1000"}}), "scale: the enlarged frame is 48000x36000"));
  CHECK(test::contains(fault({{"size", "[7680, 4320]"}, {"antialias", "4"}}), "antialias: "));
  CHECK(test::contains(fault({{"frames", "1000001"}}), "from 1 to 1000000"));
  CHECK(test::contains(fault({{"effect.texture.size", "[32768, 32768]"}}), "150 million pixels"));
  CHECK(test::contains(fault({{"effect", "null"}}), R"("effect" is required)"));
}

TEST_CASE("null, which JavaScript writes for NaN, is not taken for the default", "[scene]") {
  CHECK(test::contains(test::error_of([] { tunnel_with(R"("depth": null)"); }), "not null"));
}

TEST_CASE("the length is 50 frames if anything moves, else 1", "[scene]") {
  CHECK(tunnel_with(kMoving).info().frames == 50);
  CHECK(tunnel_with(R"("roll": 5)").info().frames == 1);
  CHECK(tunnel_with(R"("roll": 5)", {{"textures.idle.color", R"({"from": "red", "to": "blue"})"}})
            .info()
            .frames == 1);
  CHECK(tunnel_with(kMoving).info().plays == kForever);
  CHECK(tunnel_with(kMoving, {{"playback", "once"}}).info().plays == 1);
  CHECK(tunnel_with(kMoving, {{"fps", "29.97"}}).start(2997) == 100);
}

TEST_CASE("more frames give the same motion", "[scene]") {
  CHECK((tunnel_with(kMoving, {{"frames", "30"}}).frame(7) ==
         tunnel_with(kMoving, {{"frames", "90"}}).frame(21)));
}

TEST_CASE("antialias is the mean of a larger drawing, and scale comes after it", "[scene]") {
  const Image fine = tunnel_with(kMoving, {{"size", "[96, 72]"}}).frame(3);
  const Image smooth = tunnel_with(kMoving, {{"antialias", "2"}, {"scale", "[2, 3]"}}).frame(3);
  REQUIRE(smooth.size() == Size{96, 108});
  CHECK(test::share_within(smooth, 0, [&](int x, int y) {
          Pixel mean = 0;
          for (int shift = 0; shift < 32; shift += 8) {
            Pixel sum = 2;
            for (int i = 0; i < 4; ++i) {
              sum += (fine.at(x / 2 * 2 + i % 2, y / 3 * 2 + i / 2) >> shift) & 0xff;
            }
            mean |= sum / 4 << shift;
          }
          return mean;
        }) == 1);
}

TEST_CASE("the loop check names only the value that breaks the loop", "[scene]") {
  const auto culprits = [](std::string_view keys, const std::vector<Override>& overrides = {}) {
    std::string names;
    for (const Diagnostic& warning : check_loop(tunnel_with(keys, overrides))) {
      names += warning.place.key + ";";
    }
    return names;
  };
  constexpr std::string_view kOpen =
      R"("travel": {"from": 0, "to": 1.5}, "roll": {"from": 0, "to": 45})";
  CHECK(culprits(kOpen) == "effect.travel;");
  CHECK(culprits(kOpen, {{"effect.travel.to", "2"}}).empty());
  CHECK(culprits(kOpen, {{"playback", "bounce"}}).empty());
  CHECK(culprits(R"("center": [{"wave": "sine", "min": 0, "max": 1, "cycles": 0.25}, 0.5])") ==
        "effect.center.0;");
}

TEST_CASE("a scene as Windows saves it is the same scene", "[scene]") {
  const test::TempDir folder;
  folder.write("mes scènes/art/x.txt", "");
  const auto file =
      folder.write("mes scènes/A.JSON",
                   "\xef\xbb\xbf// mine\r\n{\"size\": [48.0, 36],\r\n\"effect\": "
                   "{\"type\": \"tunnel\", \"texture\": {\"pattern\": \"plasma\"}}}\r\n");
  CHECK((Scene::load(file).frame(0) == tunnel_with(R"("roll": 0)").frame(0)));
  const auto wide = folder.write("wide.json", std::string("\xff\xfe{\0}\0", 6));
  CHECK(test::contains(test::error_of([&] { Scene::load(wide); }), "UTF-16"));
  CHECK(test::contains(test::error_of([&] { Scene::load(folder.path()); }), "is a folder"));
  CHECK(test::contains(test::error_of([] { Scene::load("/dev/zero"); }), "a pipe or a device"));
}

}  // namespace mode13
