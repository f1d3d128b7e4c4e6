#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "mode13/mode13.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "support/plain_sampler.hpp"

namespace mode13 {
namespace {

constexpr std::string_view kWall = R"("pattern": "plasma", "size": [48, 40])";

Scene tunnel_scene(Size size, std::string_view keys, std::string_view top = "",
                   std::string_view filter = "bilinear") {
  return Scene::parse(fmt::format(R"({{"size": [{}, {}], {} "effect": {{"type": "tunnel",
      "texture": {{{}, "filter": "{}"}} {}}}}})",
                                  size.width, size.height, top, kWall, filter, keys));
}

struct PlainTunnel {
  Size size;
  double aspect = 1, repeats = 8, depth = 1, travel = 0, roll = 0, twist = 0;
  double center_x = 0.5, center_y = 0.5, fog_far = 1e30;
  bool inverse_square = false;
  std::function<double(double, double)> radius = [](double x, double y) {
    return std::hypot(x, y);
  };

  double share_matching(const Image& drawn) const {
    const Image wall = Scene::parse(fmt::format(R"({{"size": [48, 40],
        "effect": {{"type": "image", "texture": {{{}}}}}}})",
                                                kWall))
                           .frame(0);
    const double w = size.width;
    const double h = size.height;
    return test::share_within(drawn, 2, [&](int x, int y) {
      const double dx = (x + 0.5 - w / 2 - std::round((center_x - 0.5) * w)) * aspect / h;
      const double dy = (h / 2 + std::round((center_y - 0.5) * h) - y - 0.5) / h;
      const double r = std::max(radius(dx, dy), 1 / h);
      const double z = inverse_square ? depth * (w * aspect / h) / (8 * r * r) : depth / (2 * r);
      const double degrees = std::atan2(dx, dy) * 180 / std::numbers::pi;
      const double fog = std::min(z / fog_far, 1.0);
      test::PlainMean mean;
      mean.add(pack(rgb(0x204060)), fog);
      mean.add(test::plain_sample(wall, {Filter::kBilinear},
                                  repeats * (degrees + roll + twist * z) / 360, z + travel),
               1 - fog);
      return mean.pixel();
    });
  }
};

}  // namespace

TEST_CASE("the tunnel follows its formula", "[tunnel]") {
  const Size size = GENERATE(Size{64, 48}, Size{301, 27});
  const bool inverse_square = GENERATE(false, true);
  const std::string keys = fmt::format(
      R"(, "projection": "{}", "repeats": 3, "depth": 1.5, "twist": 12,
      "travel": {{"from": 0, "to": -3}}, "roll": {{"from": 10, "to": 90}},
      "center": {{"from": [0.1, 0.6], "to": [1.7, -0.2]}}, "fog": {{"color": "#204060", "far": 9}})",
      inverse_square ? "inverse_square" : "perspective");
  const Image drawn = test::same_on_every_machine(
      [&] { return tunnel_scene(size, keys, R"("frames": 4, "pixel_aspect": [5, 6],)").frame(1); });
  const PlainTunnel plain{size, 5.0 / 6, 3, 1.5, -0.75, 30, 12, 0.5, 0.4, 9, inverse_square};
  CHECK(plain.share_matching(drawn) == 1);
}

TEST_CASE("shapes replace the radius", "[tunnel]") {
  PlainTunnel plain{{65, 49}};
  plain.radius = [](double x, double y) { return std::max(std::abs(x), std::abs(y)); };
  CHECK(plain.share_matching(tunnel_scene(plain.size, R"(, "shape": "square")").frame(0)) > 0.999);

  plain.radius = [](double x, double y) {
    return std::max(-y, std::abs(x) * std::sqrt(0.75) + y / 2);
  };
  CHECK(plain.share_matching(
            tunnel_scene(plain.size, R"(, "shape": "polygon", "sides": 3)").frame(0)) > 0.999);

  // With these corners a four-pointed star is a diamond.
  plain.radius = [](double x, double y) { return std::abs(x) + std::abs(y); };
  CHECK(plain.share_matching(
            tunnel_scene(plain.size, R"(, "shape": "star", "sides": 4, "inner": 0.70710678)")
                .frame(0)) > 0.999);
}

TEST_CASE("there is no seam where the angle wraps", "[tunnel]") {
  // With an even number of repeats, the lower half is the upper turned half a turn.
  const Size size = GENERATE(Size{60, 44}, Size{61, 45});
  const char* filter = GENERATE("nearest", "average", "bilinear", "gaussian", "mipmap");
  CAPTURE(size.width, filter);
  const Image image = tunnel_scene(size, R"(, "repeats": 4, "roll": 1.3)", "", filter).frame(0);
  for (int y = 0; y < size.height / 2; ++y) {
    for (int x = size.width / 2 - 2; x < size.width / 2 + 2; ++x) {
      CHECK(test::distance(image.at(x, y), image.at(size.width - 1 - x, size.height - 1 - y)) <= 1);
    }
  }
}

TEST_CASE("the table changes no pixel", "[tunnel]") {
  const char* keys = R"(, "shape": "star", "center": {"from": [-0.3, 0.2], "to": [2, 1]})";
  CHECK((tunnel_scene({70, 50}, keys, R"("frames": 1,)", "mipmap").frame(0) ==
         tunnel_scene({70, 50}, keys, R"("frames": 9,)", "mipmap").frame(0)));
}

TEST_CASE("a mipmap does not shimmer in the distance", "[tunnel]") {
  const auto change_near_centre = [](const char* filter) {
    const Scene scene = tunnel_scene({64, 64}, R"(, "travel": {"from": 0, "to": 1})", "", filter);
    return test::distance(scene.frame(0).at(33, 30), scene.frame(20).at(33, 30));
  };
  CHECK(change_near_centre("mipmap") <= 2);
  CHECK(change_near_centre("bilinear") > 10);
}

}  // namespace mode13
