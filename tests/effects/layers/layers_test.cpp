#include <fmt/format.h>

#include <cmath>

#include "effects/layers/blend.hpp"
#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13 {
namespace {

using test::contains;

const std::string kTunnel = R"({"type": "tunnel", "texture": {"pattern": "xor"},
                               "travel": {"from": 0, "to": 1}})";

std::string flat(const std::string& color) {
  return R"({"type": "image", "fit": "stretch", "texture": ")" + color + "\"}";
}

std::string layer(const std::string& effect, const std::string& keys = "") {
  return "{" + keys + R"("effect": )" + effect + "}";
}

std::string layers(const std::string& list) {
  return R"({"type": "layers", "layers": [)" + list + "]}";
}

Scene scene_of(const std::string& effect, const std::string& top = R"("size": [61, 53],)") {
  return Scene::parse("{" + top + R"("effect": )" + effect + "}");
}

/// Source-over with a blend, as CSS defines it.
Pixel plain_blend(Pixel top, Blend blend, double opacity, Pixel bottom) {
  const auto part = [](Pixel pixel, int i) { return (pixel >> 8 * i & 0xff) / 255.0; };
  const double cover = part(top, 3) * opacity;
  const double beneath = part(bottom, 3);
  const double alpha = cover + beneath * (1 - cover);
  if (cover == 0) return bottom;
  auto result = static_cast<Pixel>(std::lround(alpha * 255)) << 24;
  for (int i = 0; i < 3; ++i) {
    const double s = part(top, i);
    const double b = part(bottom, i);
    const std::array mixed{s, std::min(s + b, 1.0), s * b, s + b - s * b};
    const double source = s + beneath * (mixed[static_cast<int>(blend)] - s);
    result |= std::lround((cover * source + (1 - cover) * beneath * b) / alpha * 255) << 8 * i;
  }
  return result;
}

TEST_CASE("blends follow the formula at any alpha, on every machine", "[layers]") {
  const Blend blend = GENERATE(Blend::kOver, Blend::kAdd, Blend::kMultiply, Blend::kScreen);
  const double opacity = GENERATE(1.0, 0.37);
  for (int kind = 0; kind < 4; ++kind) {
    const Image top = test::noise_image({37, 20}, 1, kind % 2 == 0);
    const Image bottom = test::noise_image({37, 20}, 2, kind / 2 == 0);
    const auto blended = [&] {
      Image result = bottom;
      blend_over(top.view(), blend, opacity, result.view());
      return result;
    };
    const Image result = blended();
    CHECK(test::share_within(result, kind == 0 && opacity == 1 ? 0 : 1, [&](int x, int y) {
            return plain_blend(top.at(x, y), blend, opacity, bottom.at(x, y));
          }) == 1);
    test::on_every_machine([&] { CHECK(blended() == result); });
  }
}

TEST_CASE("a rectangle is the effect's own frame, and may leave the scene's", "[layers]") {
  const int antialias = GENERATE(1, 3);
  const std::string top = fmt::format(R"("antialias": {}, "frames": 8, )", antialias);
  const Scene alone = scene_of(kTunnel, top + R"("size": [30, 35],)");
  const Scene scene = scene_of(
      layers(layer(flat("blue")) + "," +
             layer(kTunnel, R"("rect": {"from": [-40, -27, 30, 35], "to": [88, 61, 30, 35]},)")),
      top + R"("size": [61, 53],)");
  for (int i = 0; i < 8; ++i) {
    const Image inner = alone.frame(i);
    CHECK(test::share_within(scene.frame(i), 0, [&](int x, int y) {
            x -= 16 * i - 40;
            y -= 11 * i - 27;
            return x >= 0 && x < 30 && y >= 0 && y < 35 ? inner.at(x, y) : pack(rgb(0x0000ff));
          }) == 1);
  }
}

TEST_CASE("a rectangle that changes size shrinks the picture", "[layers]") {
  const Scene scene =
      scene_of(layers(layer(kTunnel, R"("rect": {"from": [0, 0, 0, 0], "to": [0, 0, 60, 60]},)")),
               R"("size": [60, 60], "frames": 3, "background": "transparent",)");
  const Image whole = scene_of(kTunnel, R"("size": [60, 60], "frames": 3,)").frame(1);
  CHECK(scene.frame(0) == Image({60, 60}, 0));
  CHECK(test::share_within(scene.frame(1), 0, [&](int x, int y) {
          return x < 20 && y < 20 ? whole.at(3 * x + 1, 3 * y + 1) : 0;
        }) == 1);
}

TEST_CASE("layers blend with each other, not with what is beneath them", "[layers]") {
  const std::string group = layers(layer(flat("#808080"), R"("rect": [0, 0, 1, 1],)") + "," +
                                   layer(flat("#ff8000"), R"("blend": "multiply",)"));
  for (const std::string& effect : {group, layers(layer(flat("blue")) + "," + layer(group))}) {
    const Image frame = scene_of(effect).frame(0);
    CHECK(frame.at(0, 0) == pack(rgb(0x804000)));
    CHECK(frame.at(1, 0) == pack(rgb(0xff8000)));
  }
}

TEST_CASE("opacity over a transparent background keeps the colour", "[layers]") {
  const Scene scene =
      scene_of(layers(layer(flat("#ff8000"), R"("opacity": {"from": 0, "to": 1},)")),
               R"("frames": 5, "antialias": 2, "background": "transparent",)");
  CHECK(scene.frame(0).at(9, 9) == 0);
  CHECK(scene.frame(2).at(9, 9) == pack({255, 128, 0, 102}));
}

TEST_CASE("layers last as long as the longest", "[layers]") {
  const auto morph = [](const char* word) {
    return fmt::format(R"({{"type": "morph", "pictures": [{{"text": "I"}}, {{"text": "{}"}}]}})",
                       word);
  };
  const int longest = scene_of(morph("WWW")).info().frames;
  REQUIRE(scene_of(morph("!")).info().frames < longest);
  CHECK(scene_of(layers(layer(morph("WWW")) + "," + layer(morph("!")) + "," + layer(kTunnel)))
            .info()
            .frames == longest);
  CHECK(scene_of(layers(layer(kTunnel))).info().frames == 50);
  CHECK(scene_of(layers(layer(flat("red")))).info().frames == 1);
}

TEST_CASE("layers work as a texture", "[layers]") {
  const std::string effect = layers(layer(kTunnel, R"("rect": [5, 7, 40, 40], "opacity": 0.5,)") +
                                    "," + layer(flat("#40ff0080"), R"("blend": "screen",)"));
  const Scene scene =
      scene_of(R"({"type": "image", "texture": {"size": [61, 53], "effect": )" + effect + "}}");
  const Image direct = scene_of(effect).frame(9);
  CHECK(test::share_within(scene.frame(9), 1, [&](int x, int y) { return direct.at(x, y); }) == 1);
}

TEST_CASE("one run reports the faults of every layer", "[layers]") {
  const std::string too_wide =
      R"({"type": "morph", "cell": 30000, "pictures": ["red", {"pattern": "xor"}]})";
  const std::string message = test::error_of([&] {
    scene_of(layers(layer(too_wide, R"("rect": [0, 0, 0, 9],)") + "," + layer(too_wide) + "," +
                    layer(kTunnel, R"("rect": [0, 0, 30000, 30000],)")));
  });
  for (const char* key : {"0.rect: the rectangle is empty", "0.effect", "1.effect", "2.rect"}) {
    CHECK(contains(message, std::string("effect.layers.") + key));
  }
}

}  // namespace
}  // namespace mode13
