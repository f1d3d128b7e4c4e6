#include "codec/write_png.hpp"
#include "golden/difference.hpp"
#include "output/atomic_file.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/png_decoder.hpp"
#include "support/scene_tree.hpp"

namespace mode13::test {

TEST_CASE("diff counts and shows the pixels that differ, if only in alpha", "[cli][golden]") {
  const SceneTree tree;
  Image image = noise_image({9, 7}, 1);
  image.at(0, 0) = 0;
  write_file(tree / "a.png", encode_png(image.view()));
  image.at(0, 0) = 0x00ffffff;
  image.at(4, 5) -= 3U << 24;
  write_file(tree / "b.png", encode_png(image.view()));
  write_file(tree / "narrow.png", encode_png(image.view().crop({0, 0, 8, 7})));

  const Outcome outcome = tree("mode13 diff a.png b.png -o d.png");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "1 pixel differs, by up to 3"));
  const Image painted = decode_png(tree / "d.png").image;
  CHECK(painted.at(4, 5) == kDifferentPixel);
  CHECK(std::ranges::count(painted.values(), kDifferentPixel) == 1);
  CHECK(*parse_json(tree("mode13 diff a.png b.png --json").out, "").find("pixels")->number() == 1);
  CHECK(tree("mode13 diff a.png b.png --tolerance 2").status == 1);
  CHECK(tree("mode13 diff a.png b.png --tolerance 3").status == 0);
  CHECK(contains(tree("mode13 diff b.png narrow.png -o d.png").out, "expected 9x7, found 8x7"));
  CHECK(decode_png(tree / "d.png").image.at(8, 0) == kDifferentPixel);

  CHECK(tree("mode13 diff a.png b.png -o b.png").status == 2);
  CHECK(decode_png(tree / "b.png").image == image);
  CHECK(tree("mode13 diff a.png absent.png").status == 2);
  CHECK(tree("mode13 diff s s").status == 2);
  CHECK(tree("head -c 100 a.png >cut.png; mode13 diff cut.png cut.png").status == 2);
}

TEST_CASE("diff follows the timeline across formats", "[cli][golden]") {
  const SceneTree tree;
  tree.write("steps.json", R"({"size": [4, 4], "frames": 10, "fps": 30, "effect": {"type": "image",
    "texture": {"color": {"keys": [[0, "red"], [0.4, "blue"], [0.9, "lime"]], "ease": "step"}}}})");
  REQUIRE(tree(R"(set -e
    draw() { mode13 render steps.json "$@"; }
    draw -o a.gif; draw -o a.apng; draw -o a/
    draw -o slow.gif --fps 20
    draw -o twice.gif --plays 2
    draw -o late/ --set effect.texture.color.keys.2.1=white
    draw -o short/ --select 0-8)")
              .status == 0);
  for (const std::string same : {"a.gif a.apng", "a a.gif", "a.apng a", "a a.gif --fps 30"}) {
    CAPTURE(same);
    CHECK(tree("mode13 diff " + same).status == 0);
  }
  const auto [pair, words] = GENERATE(table<std::string, std::string>({
      {"a.gif slow.gif", "duration (timing): expected 0.33 s, found 0.5 s"},
      {"a.gif twice.gif", "expected forever, found 2"},
      {"a late", "1 of 10 frames differs: 9"},
      {"late a.gif", "frame 9: 16 pixels differ"},
      {"a short", "frames: expected 10, found 9"},
      {"a a.gif --fps 25", "duration"},
  }));
  const Outcome outcome = tree("mode13 diff -o d.gif " + pair);
  CAPTURE(pair, outcome.out, outcome.err);
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, words));
}

}  // namespace mode13::test
