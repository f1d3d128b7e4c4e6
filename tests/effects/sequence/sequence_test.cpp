#include <fmt/format.h>

#include <cmath>

#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13 {
namespace {

/// An effect whose colour tells its clock: one channel goes from 0 to 200.
std::string clock_in(const char* color) {
  return fmt::format(R"({{"type": "image", "fit": "stretch",
    "texture": {{"color": {{"from": "#000000", "to": "{}"}}}}}})",
                     color);
}

const std::string kRed = clock_in("#c80000");
const std::string kGreen = clock_in("#00c800");
const std::string kBlue = clock_in("#0000c8");

std::string shot(const std::string& effect, const std::string& keys = "") {
  return "{" + keys + R"("effect": )" + effect + "}";
}

Scene sequence_of(const std::vector<std::string>& shots, const std::string& top) {
  std::string list;
  for (const std::string& each : shots) list += (list.empty() ? "" : ",") + each;
  return Scene::parse(fmt::format(
      R"({{"size": [60, 52], {} "effect": {{"type": "sequence", "shots": [{}]}}}})", top, list));
}

/// Red, then green with the transition over half of it: frames 20 to 30 of 40.
Scene with_transition(const std::string& keys, const std::string& top = "") {
  return sequence_of({shot(kRed), shot(kGreen, R"("transition": {"length": 0.5, )" + keys + "},")},
                     top + R"("frames": 40,)");
}

TEST_CASE("shots share the time exactly, each on its own clock", "[sequence]") {
  const std::vector shots{shot(kRed, R"("length": 0.1,)"), shot(kGreen, R"("length": 0.2,)"),
                          shot(kBlue, R"("length": 0.4,)")};
  const Scene scene = sequence_of(shots, R"("frames": 70,)");
  for (int i = 0; i < 70; ++i) {
    const int hex = i < 10 ? 20 * i << 16 : i < 30 ? 10 * (i - 10) << 8 : 5 * (i - 30);
    CHECK(scene.frame(i).at(0, 0) == pack(rgb(hex)));
  }
  CHECK(sequence_of(shots, R"("frames": 9, "playback": "once",)").frame(8).at(0, 0) ==
        pack(rgb(200)));
}

TEST_CASE("a fade leads from where the previous shot ended", "[sequence]") {
  const Scene scene = with_transition(R"("type": "fade")");
  for (int i = 0; i <= 10; ++i) {
    const int hex = 20 * (10 - i) << 16 | i * i << 8;
    CHECK(test::distance(scene.frame(20 + i).at(7, 30), pack(rgb(hex))) <= 1);
  }
}

TEST_CASE("the first transition closes a loop, or else comes from nothing", "[sequence]") {
  const std::vector shots{shot(kRed, R"("transition": "fade",)"), shot(kBlue)};
  CHECK(sequence_of(shots, "").frame(0).at(0, 0) == pack(rgb(200)));
  const Scene once =
      sequence_of(shots, R"("frames": 41, "playback": "once", "background": "transparent",)");
  CHECK(once.frame(0).at(0, 0) == 0);
  CHECK(test::distance(once.frame(2).at(0, 0), pack({20, 0, 0, 128})) <= 1);
}

TEST_CASE("a wipe's edge crosses the frame", "[sequence]") {
  for (const std::string direction : {"right", "left", "down", "up"}) {
    const Image frame =
        with_transition(R"("type": "wipe", "direction": ")" + direction + '"').frame(23);
    CHECK(test::share_within(frame, 0, [&](int x, int y) {
            const bool wiped = direction == "right"  ? x < 18
                               : direction == "left" ? x >= 42
                               : direction == "down" ? y < 16
                                                     : y >= 36;
            return pack(rgb(wiped ? 30 << 8 : 200 << 16));
          }) == 1);
  }
}

TEST_CASE("a dissolve turns whole cells over evenly, and for good", "[sequence]") {
  const Scene scene = with_transition(R"("type": "dissolve", "cell": 2)", R"("antialias": 3,)");
  const Pixel old = pack(rgb(200 << 16));
  Image before = scene.frame(20);
  for (int i = 1; i <= 10; ++i) {
    const Image frame = scene.frame(20 + i);
    const Pixel fresh = pack(rgb(10 * i << 8));
    CHECK(std::abs(test::share_within(frame, 0, [&](int, int) { return fresh; }) - i / 10.0) <
          0.06);
    CHECK(test::share_within(frame, 0, [&](int x, int y) {
            return before.at(x, y) == old && frame.at(x & ~1, y & ~1) == old ? old : fresh;
          }) == 1);
    before = frame;
  }
}

TEST_CASE("every transition starts and ends on its shots, on every machine", "[sequence]") {
  const auto word = [](const char* text, const char* ink) {
    return fmt::format(R"({{"type": "image", "rotation": {{"from": 0, "to": 40}},
      "texture": {{"text": "{}", "ink": "{}"}}}})",
                       text, ink);
  };
  const std::string top = R"("frames": 400, "antialias": 2, "background": "transparent",)";
  const Scene cut = sequence_of({shot(word("A", "red")), shot(word("b", "#0000ff80"))}, top);
  const Image ending =
      sequence_of({shot(word("A", "red"))}, top + R"("playback": "once",)").frame(399);
  for (const std::string type : {"fade", "dissolve", "wipe", "morph"}) {
    CAPTURE(type);
    const auto load = [&] {
      return sequence_of({shot(word("A", "red")),
                          shot(word("b", "#0000ff80"), R"("transition": ")" + type + "\",")},
                         top);
    };
    const Scene scene = load();
    CHECK(scene.frame(200) == ending);
    CHECK(scene.frame(240) == cut.frame(240));
    const Image halfway = scene.frame(220);
    CHECK(halfway != ending);
    CHECK(halfway != cut.frame(220));
    // Nothing but red, blue and their mixtures: transparency darkens no edge.
    CHECK(std::ranges::all_of(halfway.values(), [](Pixel pixel) {
      const Color color = unpack(pixel);
      return color.a == 0 || std::abs(color.r + color.b - 255) <= 3;
    }));
    test::on_every_machine([&] { CHECK(load().frame(220) == halfway); });
  }
}

TEST_CASE("the dots of a morph transition blend from one picture to the other", "[sequence]") {
  const Scene scene = with_transition(R"("type": "morph", "cell": 7, "pairing": "nearest",
                                         "stagger": 1000)");
  CHECK(test::share_within(scene.frame(25), 1, [](int, int) { return pack({100, 50, 0}); }) == 1);
}

TEST_CASE("a sequence moves, and gives each shot its natural length", "[sequence]") {
  const std::string still = R"({"type": "image", "texture": "red"})";
  CHECK(sequence_of({shot(still), shot(still)}, "").info().frames == 50);
  // Two changes of three steps: 8 frames, or 5 with `once`.
  const std::string morph =
      R"({"type": "morph", "pictures": [{"pixels": ["#..."]}, {"pixels": ["...#"]}]})";
  const std::vector shots{shot(morph, R"("length": 3,)"), shot(still, R"("length": 7,)")};
  CHECK(sequence_of(shots, "").info().frames == 27);
  CHECK(sequence_of(shots, R"("playback": "once",)").info().frames == 18);
  CHECK(sequence_of({shot(morph)}, R"("playback": "once",)").info().frames == 5);
}

TEST_CASE("one run reports the faults of every shot", "[sequence]") {
  const auto fault = [](const std::vector<std::string>& shots) {
    return test::error_of([&] { sequence_of(shots, ""); });
  };
  const std::string too_wide =
      R"({"type": "morph", "cell": 30000, "pictures": ["red", {"pattern": "xor"}]})";
  const std::string unbuilt = fault({shot(too_wide), shot(too_wide)});
  CHECK(test::contains(unbuilt, "shots.0.effect"));
  CHECK(test::contains(unbuilt, "shots.1.effect"));
  const std::string unread = fault(
      {shot(kRed, R"("length": 0,)"), shot(kRed, R"("transition": {"type": "fade", "cell": 2},)")});
  CHECK(test::contains(unread, "shots.0.length"));
  CHECK(test::contains(unread, "shots.1.transition.cell: a fade does not use this key"));
}

}  // namespace
}  // namespace mode13
