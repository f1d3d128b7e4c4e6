#include <fmt/format.h>

#include <set>

#include "dots/change.hpp"
#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13 {
namespace {

using test::contains;
using Rows = std::vector<std::string>;

const Rows kRing{"..rrr..", ".r...r.", "g.....g", ".b...b.", "..bbb.."};
const Rows kCross{"r..h", ".gh.", "b..r"};
const Rows kEmpty{".."};

Pixel color_of(char letter) {
  return pack(letter == 'r'   ? rgb(0xff0000)
              : letter == 'g' ? rgb(0x00ff00)
              : letter == 'b' ? rgb(0x0000ff)
                              : Color{255, 255, 0, 128});
}

std::string texture_of(const Rows& rows) {
  std::string list;
  for (const std::string& row : rows) list += (list.empty() ? "\"" : ", \"") + row + '"';
  return R"({"colors": {".": "transparent", "r": "red", "g": "lime", "b": "blue", "h": "#ffff0080"},
             "pixels": [)" +
         list + "]}";
}

Scene morph_scene(const std::vector<Rows>& pictures, const std::string& keys = "",
                  const std::string& top = "") {
  std::string list;
  for (const Rows& rows : pictures) list += (list.empty() ? "" : ", ") + texture_of(rows);
  return Scene::parse(fmt::format(R"({{"size": [63, 50], "background": "transparent", {}
    "effect": {{"type": "morph", {} "pictures": [{}]}}}})",
                                  top, keys, list));
}

// The rules in plain form, for a 63x50 frame and a 7x5 lattice of 4-pixel dots in 6-pixel cells.
constexpr int kCorner = 10;

Dots plain_dots(const Rows& rows) {
  const auto width = static_cast<int>(rows[0].size());
  const auto height = static_cast<int>(rows.size());
  Dots dots;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (rows[y][x] == '.') continue;
      dots.push_back({x + (7 - width) / 2, y + (5 - height) / 2, color_of(rows[y][x])});
    }
  }
  return dots;
}

Image plain_frame(const Dots& dots, std::optional<Color> color = {}) {
  Image frame({63, 50}, 0);
  for (const Dot& dot : dots) {
    for (int i = 0; i < 16; ++i) {
      const int x = kCorner + dot.x * 6 + 1 + i % 4;
      const int y = kCorner + dot.y * 6 + 1 + i / 4;
      if (x >= 0 && x < 63) frame.at(x, y) = color ? pack(*color) : dot.color;
    }
  }
  return frame;
}

TEST_CASE("the classic morph follows the rules step by step", "[morph]") {
  const bool growing = GENERATE(false, true);
  const int seed = GENERATE(0, 7);
  Dots dots = plain_dots(growing ? kCross : kRing);
  Dots goals = plain_dots(growing ? kRing : kCross);
  Random random(seed, "dot pairing 0");
  random.shuffle(dots);
  random.shuffle(goals);
  // Column -3 ends at pixel -2, and column 9 starts at pixel 64.
  for (Dots& fewer = growing ? dots : goals; fewer.size() < 12;) {
    fewer.push_back({random.below(2) == 0 ? -3 : 9, (growing ? goals : dots)[fewer.size()].y});
  }

  std::vector<Image> expected{plain_frame(dots, kWhite)};
  const auto arrived = [](const Dot& a, const Dot& b) { return a.x == b.x && a.y == b.y; };
  for (std::size_t step = 1; !std::ranges::equal(dots, goals, arrived); ++step) {
    for (std::size_t i = 0; i < std::min(2 * step, dots.size()); ++i) {
      int& place = dots[i].x != goals[i].x ? dots[i].x : dots[i].y;
      const int goal = dots[i].x != goals[i].x ? goals[i].x : goals[i].y;
      place += std::clamp(goal - place, -1, 1);
    }
    expected.push_back(plain_frame(dots, kWhite));
  }

  const Scene scene = morph_scene({growing ? kCross : kRing, growing ? kRing : kCross},
                                  R"("hold": 0, "color": "white",)",
                                  fmt::format(R"("playback": "once", "seed": {},)", seed));
  REQUIRE(scene.info().frames == std::ssize(expected));
  for (int i = 0; i < scene.info().frames; ++i) CHECK(scene.frame(i) == expected[i]);
}

TEST_CASE("every motion starts and ends exactly on its pictures", "[morph]") {
  const std::vector<Rows> pictures{kRing, kCross, kCross, kEmpty, kEmpty, kRing};
  for (const std::string_view motion : names_of(Motion{})) {
    for (const std::string_view pairing : names_of(Pairing{})) {
      CAPTURE(motion, pairing);
      const std::string keys =
          fmt::format(R"("motion": "{}", "pairing": "{}", "hold": 0,)", motion, pairing);
      const Scene scene = morph_scene(pictures, keys, R"("playback": "once", "frames": 500001,)");
      for (int i = 0; i < 6; ++i) {
        const Image picture = plain_frame(plain_dots(pictures[i]));
        CHECK(scene.frame(i * 100000) == picture);
        // No jump either: a moment later nothing has moved, and gliding dots are there just before.
        if (i < 5) CHECK(scene.frame(i * 100000 + 1) == picture);
        if (i > 0 && motion != "manhattan" && motion != "diagonal" && motion != "random") {
          CHECK(scene.frame(i * 100000 - 1) == picture);
        }
      }
    }
  }
}

TEST_CASE("the motions differ, and each is the same on every machine", "[morph]") {
  std::set<std::vector<Pixel>> seen;
  for (const std::string_view motion : names_of(Motion{})) {
    if (motion == "random") continue;
    CAPTURE(motion);
    const std::string json = fmt::format(R"({{"size": [131, 101], "frames": 10, "effect": {{
      "type": "morph", "motion": "{}", "cell": 1, "pictures": [
        {{"pattern": "plasma", "size": [110, 90], "colors": ["#f008", "red", "blue", "blue"]}},
        {{"text": "Hi", "scale": 9}}]}}}})",
                                         motion);
    const Scene scene = Scene::parse(json);
    const Image frame = scene.frame(3);
    seen.emplace(frame.values().begin(), frame.values().end());
    test::on_every_machine([&] { CHECK(scene.frame(3) == frame); });
  }
  CHECK(seen.size() == 10);
}

TEST_CASE("a dot blends its colour on the way", "[morph]") {
  const Scene scene = morph_scene({{"r....", "....."}, {".....", "...b."}}, R"("hold": 0.5,)",
                                  R"("playback": "once",)");
  REQUIRE(scene.info().frames == 9);
  CHECK(scene.frame(4) == scene.frame(0));
  CHECK(test::distance(scene.frame(6).at(16 + 2 * 6 + 1, 20), pack({128, 0, 128})) <= 1);
  CHECK(test::distance(scene.frame(7).at(16 + 3 * 6 + 1, 20), pack({64, 0, 191})) <= 1);
}

TEST_CASE("time is shared equally among the changes", "[morph]") {
  // The longest change takes 7 steps, so each has ceil(7 / 0.75) frames.
  const std::vector<Rows> pictures{{"r......."}, {"..g....."}, {".......b"}};
  const Scene scene = morph_scene(pictures);
  REQUIRE(scene.info().frames == 30);
  CHECK(scene.frame(12) == morph_scene({pictures[1], pictures[0]}).frame(0));
  CHECK(morph_scene(pictures, "", R"("playback": "once",)").info().frames == 2 * 7 + 1);
  CHECK(morph_scene(pictures, R"("loop": false,)").info().frames == 2 * 7);
  CHECK(morph_scene({kEmpty, kEmpty}).info().frames > 0);
}

TEST_CASE("a sheet is cut row by row", "[morph]") {
  const Scene sheet = Scene::parse(R"({"size": [63, 50], "background": "transparent", "effect": {
    "type": "morph", "sheet": {"grid": [2, 2], "texture": )" +
                                   texture_of({"r..g", "bbh."}) + "}}}");
  const Scene list = morph_scene({{"r."}, {".g"}, {"bb"}, {"h."}});
  REQUIRE(sheet.info().frames == list.info().frames);
  for (int i = 0; i < list.info().frames; ++i) CHECK(sheet.frame(i) == list.frame(i));
}

TEST_CASE("the key, the offset and antialiasing keep the lattice", "[morph]") {
  Dots dots = plain_dots(kRing);
  CHECK(morph_scene({kRing, kCross}, "", R"("antialias": 3,)").frame(0) == plain_frame(dots));
  std::erase_if(dots, [](const Dot& dot) { return dot.color == color_of('r'); });
  for (Dot& dot : dots) dot = {dot.x - 3, dot.y + 1, dot.color};
  CHECK(morph_scene({kRing, kCross}, R"("color_key": "red", "offset": [-18, 6],)").frame(0) ==
        plain_frame(dots));

  // Pixels of the background's colour are no dots, so recolouring leaves them out.
  const Image keyed =
      Scene::parse(R"({"size": [2, 1], "background": "red", "effect": {"type": "morph",
    "cell": 1, "color": "white", "pictures": [)" +
                   texture_of({"rb"}) + R"(, "blue"]}})")
          .frame(0);
  CHECK(keyed.at(0, 0) == color_of('r'));
  CHECK(keyed.at(1, 0) == pack(kWhite));
}

TEST_CASE("a bad morph is an error at its place", "[morph]") {
  const auto fault = [](const std::string& keys) {
    return test::error_of([&] { Scene::parse(R"({"effect": {"type": "morph")" + keys + "}}"); });
  };
  CHECK(contains(fault(""), R"(needs "pictures" or a "sheet")"));
  CHECK(contains(fault(R"(, "pictures": ["red"])"), "effect.pictures"));
  CHECK(contains(fault(R"(, "sheet": {"texture": {"pattern": "xor"}, "grid": [3, 2]})"),
                 "effect.sheet.grid: the 64x64 sheet does not divide"));
  CHECK(contains(fault(R"(, "sheet": {"texture": "red", "grid": [1, 1]})"), "from 2 to"));
  CHECK(contains(fault(R"(, "pictures": ["red", "blue"], "hold": 1)"), "effect.hold"));
  CHECK(contains(fault(R"(, "pictures": ["red", "blue"], "dot": 7)"), "effect.dot"));
  CHECK(contains(fault(R"(, "pictures": ["red", {"pattern": "xor"}], "cell": 30000)"), "limit"));
  CHECK(contains(fault(R"(, "pictures": [{"pattern": "xor", "size": [9000, 1]},
                                         {"pattern": "xor", "size": [1, 9000]}])"),
                 "limit"));
}

}  // namespace
}  // namespace mode13
