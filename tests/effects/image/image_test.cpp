#include <fmt/format.h>

#include "mode13/mode13.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "support/plain_sampler.hpp"

namespace mode13 {
namespace {

/// Draws a 2x1 picture, red then blue, and spells the result: `.` is where nothing was drawn.
std::string spelt(Size size, std::string_view keys) {
  const Image image = Scene::parse(fmt::format(R"({{"size": [{}, {}], "effect": {{"type": "image",
      "texture": {{"pixels": ["rb"], "colors": {{"r": "red", "b": "blue"}}}}, {}}}}})",
                                               size.width, size.height, keys))
                          .frame(0);
  std::string text;
  for (int y = 0; y < size.height; ++y) {
    for (const Pixel pixel : image.row(y))
      text += unpack(pixel).r ? 'r' : unpack(pixel).b ? 'b' : '.';
    text += '/';
  }
  return text;
}

class Still final : public Animation {
 public:
  explicit Still(const Image& image) : image_(image), info_{image.size()} {}
  const AnimationInfo& info() const override { return info_; }
  Fraction start(int index) const override { return index; }
  void draw(int /*index*/, ImageView frame) const override {
    for (int y = 0; y < frame.height; ++y) std::ranges::copy(image_.row(y), frame.row(y).begin());
  }

 private:
  const Image& image_;
  AnimationInfo info_;
};

}  // namespace

TEST_CASE("fits, zoom, rotation and offset place the picture", "[image]") {
  CHECK(spelt({4, 4}, R"("fit": "contain")") == "..../rrbb/rrbb/..../");
  CHECK(spelt({2, 4}, R"("fit": "cover")") == "rb/rb/rb/rb/");
  CHECK(spelt({6, 1}, R"("fit": "stretch")") == "rrrbbb/");
  CHECK(spelt({5, 2}, R"("fit": "tile")") == "rbrbr/rbrbr/");
  CHECK(spelt({8, 1}, R"("fit": "tile", "zoom": 2)") == "rrbbrrbb/");
  CHECK(spelt({4, 4}, R"("rotation": 90)") == ".bb./.bb./.rr./.rr./");
  CHECK(spelt({4, 4}, R"("offset": [1, -1])") == ".rrb/.rrb/..../..../");
  CHECK(spelt({4, 1}, R"("zoom": 0)") == "..../");
}

TEST_CASE("a picture of the frame's size comes out unchanged", "[image]") {
  const Size size = GENERATE(Size{1, 1}, Size{601, 7}, Size{13, 333});
  const char* fit = GENERATE("contain", "cover", "stretch", "tile");
  const char* filter = GENERATE("nearest", "bilinear", "mipmap");
  const bool nearest = filter == std::string_view("nearest");
  const Image picture = test::noise_image(size, 5, /*opaque=*/!nearest);
  const test::TempDir folder;
  write(Still(picture), folder / "picture.png");
  const std::string scene = fmt::format(
      R"({{"size": [{}, {}], "background": "transparent", "pixel_aspect": 0.8, "effect":
      {{"type": "image", "fit": "{}", "texture": {{"file": "picture.png", "filter": "{}"}}}}}})",
      size.width, size.height, fit, filter);
  CAPTURE(scene);
  CHECK((Scene::parse(scene, folder / "scene.json").frame(0) == picture));
}

TEST_CASE("an antialiased rotozoomer is the same on every machine", "[image]") {
  const Scene scene = Scene::parse(R"({"size": [301, 50], "antialias": 3, "effect": {
      "type": "image", "fit": "tile", "zoom": 0.4, "rotation": 33, "texture": {
      "pattern": "noise", "filter": "mipmap", "colors": ["transparent", "gold"]}}})");
  const Image image = test::same_on_every_machine([&] { return scene.frame(0); });
  CHECK(image.at(0, 0) != image.at(100, 20));
}

}  // namespace mode13
