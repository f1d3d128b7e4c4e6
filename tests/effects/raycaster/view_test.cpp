#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "effects/raycaster/scenes.hpp"

namespace mode13::test {
namespace {

constexpr Pixel kRed = pack(rgb(0xff0000));
constexpr Pixel kCyan = pack(rgb(0x00ffff));
constexpr Pixel kUnlit = pack(kBlack);

/// A 3x2 texture in which every texel differs.
constexpr std::array kTexels{rgb(0xf01020), rgb(0x20f030), rgb(0x3040f0),
                             rgb(0xf0f050), rgb(0x60f0f0), rgb(0xf070f0)};
constexpr const char* kTexture = R"({"pixels": ["abc", "def"], "colors": {"a": "#f01020",
    "b": "#20f030", "c": "#3040f0", "d": "#f0f050", "e": "#60f0f0", "f": "#f070f0"}})";

/// The formulas in doubles. It tries every face of every wall, and so shares no logic with the grid
/// walk. There is fog from 1 to 9, toward #204060, and the side shade is 0.7.
struct PlainView {
  std::vector<std::string> map;
  Size size;
  double eye_x, eye_y, heading, fov, aspect;

  struct Hit {
    double distance = INFINITY;
    double u = 0;
    double shade = 1;
  };

  Hit first_wall(double ray_x, double ray_y) const {
    Hit best;
    const auto face = [&](double distance, double along, bool rightward, double shade) {
      if (distance < 0 || distance >= best.distance || along < 0 || along > 1) return;
      best = {distance, rightward ? along : 1 - along, shade};
    };
    for (int y = 0; y < std::ssize(map); ++y) {
      for (int x = 0; x < std::ssize(map[y]); ++x) {
        if (map[y][x] == '.') continue;
        const double to_x = (x + (ray_x < 0 ? 1 : 0) - eye_x) / ray_x;
        const double to_y = (y + (ray_y < 0 ? 1 : 0) - eye_y) / ray_y;
        face(to_x, eye_y + to_x * ray_y - y, ray_x > 0, 0.7);
        face(to_y, eye_x + to_y * ray_x - x, ray_y < 0, 1);
      }
    }
    return best;
  }

  static Pixel color(double u, double v, double shade, double distance) {
    const Color texel = kTexels[static_cast<int>((v - std::floor(v)) * 2) % 2 * 3 +
                                static_cast<int>((u - std::floor(u)) * 3) % 3];
    const double fog = std::clamp((distance - 1) / 8, 0.0, 1.0);
    const auto lit = [&](int level, int fog_level) {
      return static_cast<std::uint8_t>(
          std::lround(std::floor(level * shade) * (1 - fog) + fog_level * fog));
    };
    return pack({lit(texel.r, 0x20), lit(texel.g, 0x40), lit(texel.b, 0x60)});
  }

  Image draw() const {
    constexpr double kRadians = std::numbers::pi / 180;
    const double focal = size.height / 2.0 / std::tan(fov * kRadians / 2);
    Image image(size);
    for (int x = 0; x < size.width; ++x) {
      const double slope = (x + 0.5 - size.width / 2.0) * aspect / focal;
      const double ray_x = std::sin(heading * kRadians) + std::cos(heading * kRadians) * slope;
      const double ray_y = -std::cos(heading * kRadians) + std::sin(heading * kRadians) * slope;
      const Hit hit = first_wall(ray_x, ray_y);
      for (int y = 0; y < size.height; ++y) {
        const double down = y + 0.5 - size.height / 2.0;
        const double flat = focal / 2 / std::max(std::abs(down), 0.25);
        image.at(x, y) =
            std::abs(down) < focal / (2 * hit.distance)
                ? color(hit.u, 0.5 + down * hit.distance / focal, hit.shade, hit.distance)
                : color(eye_x + flat * ray_x, eye_y + flat * ray_y, 1, flat);
      }
    }
    return image;
  }

  Scene scene() const {
    std::string rows;
    for (const std::string& row : map)
      rows += fmt::format("{}\"{}\"", rows.empty() ? "" : ",", row);
    return raycaster_scene(
        fmt::format(R"("map": [{}], "walls": {{"1": "t"}}, "floor": "t", "ceiling": "t",
                       "side_shade": 0.7, "fog": {{"color": "#204060", "near": 1, "far": 9}},
                       "camera": {{"position": [{}, {}], "heading": {}, "fov": {}}})",
                    rows, eye_x, eye_y, heading, fov),
        fmt::format(R"("size": [{}, {}], "pixel_aspect": {}, "textures": {{"t": {}}})", size.width,
                    size.height, aspect, kTexture));
  }
};

int count_of(const Image& image, Pixel color) {
  return static_cast<int>(std::ranges::count(image.values(), color));
}

Image room_from(double x, double y, double heading, const std::string& keys = R"("side_shade": 1)",
                const std::string& top = R"("size": [40, 30])") {
  const std::string camera =
      fmt::format(R"("camera": {{"position": [{}, {}], "heading": {}}}, )", x, y, heading);
  return room_scene(camera + keys, top).frame(0);
}

}  // namespace

TEST_CASE("random views follow the plain formulas", "[raycaster]") {
  Random random(4, "views");
  for (int round = 0; round < 40; ++round) {
    // The edges are open, and the eye is often outside the map.
    PlainView view{std::vector<std::string>(6, std::string(7, '.')),
                   {20 + random.below(50), 20 + random.below(40)},
                   random.unit() * 11 - 2,
                   random.unit() * 10 - 2,
                   random.unit() * 720 - 360,
                   20 + random.unit() * 130,
                   0.5 + random.unit()};
    for (int wall = 0; wall < 16; ++wall) {
      const int x = random.below(7);
      const int y = random.below(6);
      if (x != std::floor(view.eye_x) || y != std::floor(view.eye_y)) view.map[y][x] = '1';
    }
    const Image expected = view.draw();
    INFO("round " << round);
    CHECK(share_within(view.scene().frame(0), 1, [&](int x, int y) { return expected.at(x, y); }) >
          0.998);
  }
}

TEST_CASE("unlisted kinds have the classic colours, halved to the east and west", "[raycaster]") {
  const auto middle = [](double heading) {
    return room_from(2.5, 2.5, heading, R"("floor": "gray")").at(20, 15);
  };
  CHECK(middle(0) == kRed);
  CHECK(middle(90) == pack(rgb(0x007f00)));
  CHECK(middle(180) == pack(rgb(0x0000ff)));
  CHECK(middle(270) == pack(rgb(0x7f7f7f)));
  CHECK(raycaster_scene(R"("map": ["7", "."])").frame(0).at(20, 15) == pack(rgb(0xffff00)));
  CHECK(room_from(2.5, 2.5, 0, R"("walls": {"default": "cyan"})").at(20, 15) == kCyan);
}

TEST_CASE("the side shade rounds down exactly", "[raycaster]") {
  for (const int thousandths : {0, 1, 333, 600, 700, 999, 1000}) {
    const Image image = room_from(
        2.5, 2.5, 90,
        fmt::format(R"("walls": {{"2": [255, 10, 3]}}, "side_shade": {})", thousandths / 1000.0));
    const auto shaded = [&](int level) { return std::uint8_t(level * thousandths / 1000); };
    CHECK(image.at(20, 15) == pack({shaded(255), shaded(10), shaded(3)}));
  }
}

TEST_CASE("a wall seen square on has level edges at any field of view", "[raycaster]") {
  for (const int fov : {20, 53, 90, 140}) {
    const std::string wall(301, '1');
    const Image image =
        raycaster_scene(
            fmt::format(R"("map": ["{}"], "camera": {{"position": [150, 5], "fov": {}}})", wall,
                        fov),
            R"("size": [61, 61])")
            .frame(0);
    CHECK(image.at(0, 30) == kRed);
    CHECK(share_within(image, 0, [&](int /*x*/, int y) { return image.at(30, y); }) == 1);
  }
}

TEST_CASE("rays along an axis or through a corner hit a wall", "[raycaster]") {
  for (int heading = 0; heading < 360; heading += 45) {
    for (const double place : {2.0, 2.5}) {
      // The four walls meet only at their corners.
      const Image image =
          raycaster_scene(fmt::format(R"("map": [".111.", "1...1", "1...1", "1...1", ".111."],
                                         "camera": {{"position": [{0}, {0}], "heading": {1}}})",
                                      place, heading),
                          R"("size": [41, 31])")
              .frame(0);
      CHECK(std::ranges::count(image.row(15), kUnlit) == 0);
    }
  }
}

TEST_CASE("a camera may touch a wall", "[raycaster]") {
  CHECK(count_of(room_from(2.5, 1, 0), kRed) == 40 * 30);
  CHECK(count_of(room_from(4, 2.5, 90), pack(rgb(0x00ff00))) == 40 * 30);
  CHECK(room_from(4, 2.5, 270).at(20, 15) == pack(kWhite));
  CHECK(room_from(4, 4, 0).at(10, 15) == kRed);
}

TEST_CASE("each side of a wall shows its texture unmirrored", "[raycaster]") {
  for (const auto& [x, y, heading] : {std::array{0.5, 2.0, 0.0}, std::array{-1.0, 0.5, 90.0},
                                      std::array{0.5, -1.0, 180.0}, std::array{2.0, 0.5, 270.0}}) {
    const Image image =
        raycaster_scene(fmt::format(R"("map": ["1"], "walls": {{"1": {}}}, "side_shade": 1,
                                       "camera": {{"position": [{}, {}], "heading": {}}})",
                                    kTexture, x, y, heading),
                        R"("size": [30, 30])")
            .frame(0);
    CHECK(share_within(image, 0, [](int column, int row) {
            return pack(kTexels[row / 15 * 3 + column / 10]);
          }) == 1);
  }
}

TEST_CASE("a mipmap greys a distant floor and keeps a near one sharp", "[raycaster]") {
  const Image image = raycaster_scene(R"("map": ["."], "floor": {"pattern": "checker",
      "size": [16, 16], "cells": 4, "filter": "mipmap"})",
                                      R"("size": [64, 128])")
                          .frame(0);
  for (const Pixel pixel : image.row(67)) CHECK(distance(pixel, pack(rgb(0x808080))) <= 2);
  CHECK(std::ranges::count(image.row(120), pack(kWhite)) > 10);
}

TEST_CASE("sprites have their size, and are hidden by walls and each other", "[raycaster]") {
  const auto sprites = [](const std::string& list, const std::string& more = R"("side_shade": 1)") {
    return room_from(2.5, 3.5, 0, R"("sprites": [)" + list + "], " + more, R"("size": [40, 40])");
  };
  const std::string far = R"({"texture": "cyan", "position": [2.5, 1.5]})";
  const std::string near = R"({"texture": "#ffffff80", "position": [2.5, 2.5], "width": 0.1})";
  CHECK(count_of(sprites(far), kCyan) == 20 * 20);
  CHECK(sprites(far + "," + near) == sprites(near + "," + far));
  CHECK(sprites(near + "," + far).at(20, 20) == pack(rgb(0x80ffff)));
  CHECK(count_of(sprites(R"({"texture": "cyan", "position": [2.5, 3.9]})"), kCyan) == 0);
  CHECK(count_of(sprites(R"({"texture": "cyan", "position": [2.5, -0.5]})"), kCyan) == 0);

  // The wall's top is at row 12; the sprite, 10 columns wide, reaches up to row 5.
  const std::string tall =
      R"({"texture": "cyan", "position": [2.5, -0.5], "height": 2, "width": 1})";
  CHECK(count_of(sprites(tall), kCyan) == 10 * 7);
  CHECK(count_of(sprites(tall, R"("ceiling": "gray")"), kCyan) == 0);

  const Image textured =
      sprites(fmt::format(R"({{"texture": {}, "position": [2.5, 1.5]}})", kTexture));
  CHECK(textured.at(5, 10) == pack(kTexels[0]));
  CHECK(textured.at(34, 29) == pack(kTexels[5]));
}

TEST_CASE("a door slides aside with its texture", "[raycaster]") {
  const Scene scene = raycaster_scene(
      fmt::format(R"("map": ["333", "1.1", "1.1"], "camera": {{"position": [1.5, 2.5]}},
                     "doors": [{{"cell": [1, 1], "texture": {}, "open": {{"from": 0, "to": 1}}}}])",
                  kTexture),
      R"("size": [30, 30], "frames": 4, "playback": "once")");
  CHECK(scene.frame(0).at(5, 10) == pack(kTexels[0]));
  CHECK(scene.frame(0).at(25, 10) == pack(kTexels[2]));
  CHECK(scene.frame(1).at(5, 10) == pack(kTexels[1]));
  CHECK(scene.frame(1).at(22, 10) == pack(rgb(0x0000ff)));
  CHECK(scene.frame(3).at(15, 10) == pack(rgb(0x0000ff)));
  CHECK(contains(raycaster_error(R"("map": ["."], "doors": [{"cell": [1, 0]}])"),
                 "effect.doors.0.cell: cell (1, 0) is outside the 1x1 map"));
}

TEST_CASE("the sky turns with the heading, and ends at the horizon", "[raycaster]") {
  const auto sky = [](int heading, int turn) {
    return raycaster_scene(fmt::format(R"("map": ["."], "sky": {}, "sky_repeats": 1, "sky_turn": {},
                                          "camera": {{"heading": {}}})",
                                       kTexture, turn, heading))
        .frame(0);
  };
  CHECK(sky(60, 0).at(20, 0) == pack(kTexels[0]));
  CHECK(sky(180, 0).at(20, 14) == pack(kTexels[4]));
  CHECK(sky(180, 0).at(20, 15) == kUnlit);
  CHECK(sky(0, 0).at(19, 0) == pack(kTexels[2]));
  CHECK(sky(150, 30) == sky(120, 0));
}

TEST_CASE("the minimap shows walls, the camera and its rays", "[raycaster]") {
  for (const int samples : {1, 2}) {
    const Image image = room_from(2.5, 3.5, 0, R"("minimap": {"cell": 8, "margin": 0, "rays": true,
        "corner": "bottom_right", "background": "gray", "ray_color": "cyan"})",
                                  fmt::format(R"("size": [60, 60], "antialias": {})", samples));
    const auto cell = [&](int x, int y) { return image.at(24 + 8 * x, 24 + 8 * y); };
    CHECK(cell(2, 0) == kRed);
    CHECK(cell(4, 2) == pack(rgb(0x00ff00)));
    CHECK(cell(2, 1) == kCyan);
    CHECK(cell(1, 3) == pack(rgb(0x808080)));
    CHECK(cell(2, 3) == pack(kWhite));
  }
}

TEST_CASE("every feature and filter gives the same pixels on every machine", "[raycaster]") {
  for (const char* filter : {"nearest", "average", "bilinear", "gaussian", "mipmap"}) {
    const Scene scene = room_scene(
        R"("walls": {"1": "t", "2": "holes"}, "floor": "t", "ceiling": "holes", "sky": "t",
           "fog": {"far": 6}, "minimap": {"rays": true}, "doors": [{"cell": [2, 1], "open": 0.4}],
           "sprites": [{"texture": "holes", "position": [2.4, 2.2], "height": 0.6}],
           "camera": {"position": [1.7, 3.6], "heading": 25})",
        fmt::format(R"("size": [53, 37], "background": "transparent", "textures": {{
            "t": {{"pattern": "plasma", "size": [13, 9], "filter": "{0}"}},
            "holes": {{"pattern": "checker", "size": [6, 6], "colors": ["red", "#00ff0040"],
                       "filter": "{0}"}}}})",
                    filter));
    const Image expected = scene.frame(0);
    on_every_machine([&] { CHECK(scene.frame(0) == expected); });
  }
}

TEST_CASE("extreme cameras and sizes draw", "[raycaster]") {
  for (const char* size : {"[1, 1]", "[1, 9]", "[9, 1]", "[17, 25]"}) {
    for (const char* camera : {R"({"position": [1e9, -1e9], "heading": 225, "fov": 1})",
                               R"({"position": [1, 1], "heading": 1e9, "fov": 179})"}) {
      const Image image =
          room_scene(
              fmt::format(R"("camera": {}, "floor": "t", "sky": "t", "minimap": true,
                         "sprites": [{{"texture": "t", "position": [2, 2], "height": 1e9}}])",
                          camera),
              fmt::format(R"("size": {}, "background": "transparent", "textures": {{"t": {}}})",
                          size, kTexture))
              .frame(0);
      CHECK(std::ranges::all_of(image.values(), [](Pixel pixel) { return pixel >= kAlphaMask; }));
    }
  }
}

}  // namespace mode13::test
