#include <unistd.h>

#include <cstdio>

#include "codec/write_png.hpp"
#include "golden/golden.hpp"
#include "output/atomic_file.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/scene_tree.hpp"

namespace mode13::test {
namespace {

/// Six frames of one colour, whose last is set by `kLastColor`.
constexpr std::string_view kFlatScene =
    R"({"size": [4, 3], "frames": 6, "background": "transparent",
  "effect": {"type": "image", "fit": "tile", "texture":
    {"color": {"keys": [[0, "#808080"], [0.8, "#808080"]], "ease": "step"}}}})";
const std::string kLastColor = " --set effect.texture.color.keys.1.1=";

struct GoldenTree : SceneTree {
  GoldenTree() {
    write("flat/f.json", kFlatScene);
    REQUIRE(test("--update").status == 0);
  }
  Outcome test(const std::string& flags = "") const {
    return (*this)("mode13 test s --golden g " + flags);
  }
};

// Works the first viewer as a person would, and writes down what it sees.
constexpr std::string_view kReportProbe = R"html(<script>onload = () => {
  const $ = selector => document.querySelector(selector);
  const shown = () => $(".frame:not([hidden])");
  const seen = [$("output").textContent, shown().querySelectorAll("img").length];
  $(".next").click();
  seen.push($("output").textContent.split(":")[0]);
  const split = shown().querySelector(".split");
  split.value = 20;
  split.dispatchEvent(new Event("input"));
  seen.push(getComputedStyle(shown().querySelector(".wipe .expected")).clipPath);
  $(".viewer").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
  seen.push($(".previous").disabled);
  seen.push([...document.images].every(i => i.naturalWidth == 16 && i.src.startsWith("data:")));
  seen.push(document.querySelectorAll("b").length, $("li").textContent.includes("<b>&"));
  document.body.textContent = "SEEN " + seen.join("|");
}</script>)html";

}  // namespace

TEST_CASE("a missing golden fails, and only --update writes one", "[cli][golden]") {
  const SceneTree tree;
  const Outcome missing = tree("mode13 test s --golden g");
  CHECK(missing.status == 1);
  CHECK(contains(missing.out, "no golden at g/a/b"));
  CHECK_FALSE(exists(tree / "g"));
  CHECK(tree("mode13 test s --golden g --update").status == 0);
  CHECK(tree("ls g/a/*.png g/a/b/*.png | wc -l").out == "6\n");
  CHECK(contains(tree("cd s/a && LC_ALL=tr_TR.UTF-8 mode13 test .. --golden ../../g").err,
                 "3 passed"));

  const std::string before = tree.snapshot("g");
  CHECK(contains(tree("mode13 test s --golden g --update").err, "3 unchanged"));
  CHECK(tree("mode13 test s --golden g --fps 30").status == 1);
  CHECK(tree.snapshot("g") == before);
}

TEST_CASE("alpha alone, a late frame, timing and the loop count are differences", "[cli][golden]") {
  const auto [change, words] = GENERATE(table<std::string, std::string>({
      {kLastColor + "'#808080fe'", "frame 5: 12 pixels differ, by up to 1"},
      {kLastColor + "red", "1 of 6 frames differs: 5"},
      {"--fps 30", "fps (timing): expected 25, found 30"},
      {"--frames 7", "frames: expected 6, found 7"},
      {"--scale 2", "size: expected 4x3, found 8x6"},
      {"--set playback=once", "expected forever, found 1"},
  }));
  const SceneTree tree;
  tree.write("flat/f.json", kFlatScene);
  REQUIRE(tree("mode13 test flat --golden g --update").status == 0);
  const Outcome outcome = tree("mode13 test flat --golden g --report r " + change);
  CAPTURE(outcome.out, outcome.err);
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "flat/f.json: failed"));
  CHECK(contains(outcome.out, words));
  CHECK(contains(read_text(tree / "r/index.html"), words));
}

TEST_CASE("a tolerance needs every frame, and an update goes on keeping them", "[cli][golden]") {
  const GoldenTree tree;
  const auto flat = [&](const std::string& flags) {
    return tree("mode13 test flat --golden f " + flags);
  };
  flat("--update");
  CHECK(flat("--tolerance 2").status == 2);
  CHECK(contains(flat("--tolerance 2").err, "--keep all"));
  flat("--update --keep all");
  CHECK(flat("--tolerance 2" + kLastColor + "'#808082'").status == 0);
  CHECK(flat("--tolerance 2" + kLastColor + "'#808083'").status == 1);
  flat("--update" + kLastColor + "red");
  CHECK(tree("ls f/f/*.png | wc -l").out == "6\n");
  flat("--update --keep few");
  CHECK(tree("ls f/f/*.png | wc -l").out == "3\n");
}

TEST_CASE("no scene or a bad one is an error, and an empty shard passes", "[cli][golden]") {
  const GoldenTree tree;
  CHECK(tree("mode13 test g --golden g").status == 2);
  CHECK(tree("mode13 test s absent --golden g").status == 2);
  CHECK(tree.test("--shard 1/9").status == 0);
  const Outcome shard = tree.test("--shard 2/3");
  CHECK(shard.err.starts_with("1 passed"));

  tree.write("s/a.json", "{\"effect\": ");
  const std::string before = tree.snapshot("g");
  CHECK(tree.test("--update").status == 2);
  CHECK(tree.snapshot("g") == before);
  CHECK(contains(tree.test().err, "2 passed, 1 error"));
  std::filesystem::remove(tree / "s/a.json");
  const Outcome orphan = tree.test();
  CHECK(orphan.status == 0);
  CHECK(contains(orphan.err, "g/a: warning: this golden has no scene"));
}

TEST_CASE("a damaged golden is an error that --update mends", "[cli][golden]") {
  const std::string damage =
      GENERATE("truncate -s 200 golden.json", ": >golden.json", "sed -i 's/: 6,/: 7,/' golden.json",
               "sed -i 's/25, 1/25, 0/' golden.json", "sed -i 's|0003-|../0003-|' golden.json",
               "rm 0003-*", "truncate -s 90 0005-*", "cp 0000-* 0003-*");
  const GoldenTree tree;
  REQUIRE(tree("cd g/c && " + damage).status == 0);
  const Outcome outcome = tree.test();
  CAPTURE(damage, outcome.err);
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "damaged golden"));
  CHECK(contains(tree.test("--update").err, "1 updated, 2 unchanged"));
  CHECK(tree.test().status == 0);
}

TEST_CASE("goldens survive other line ends and a PNG optimiser", "[cli][golden]") {
  const GoldenTree tree;
  const Golden golden = *read_golden(tree / "g/c");
  const Image picture = read_golden_picture(tree / "g/c", golden, 3);
  write_file(tree / "g/c" / golden.pictures.at(3), encode_png(picture.view()));
  tree(R"(sed -i -e 's/$/\r/' -e '1s/^/\xef\xbb\xbf/' g/c/golden.json)");
  CHECK(tree.test().status == 0);
  CHECK(contains(tree.test("--update").err, "3 unchanged"));
}

TEST_CASE("an update harms nothing that is not its own", "[cli][golden]") {
  const GoldenTree tree;
  tree("sed -i 's/\"version\": 1/\"version\": 2/' g/a/b/golden.json");
  tree.write("g/c/golden.json", R"({"mine": true})");
  tree.write("g/a/0001-0123456789ab.png", "mine");
  tree("mode13 render s/a.json --select 0 -o g/a/0000.png");
  const std::string others = "g/a/b g/c g/a/0000.png g/a/0001-0123456789ab.png";
  const std::string before = tree.snapshot(others);
  const Outcome outcome = tree.test("--update --size 8x8");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "version 2"));
  CHECK(contains(outcome.err, "is not a golden"));
  CHECK(tree.snapshot(others) == before);
  CHECK(tree("ls g/a/*.png | wc -l").out == "5\n");
  CHECK(tree.test("--junit s/c.json").status == 2);
  CHECK(read_text(tree / "s/c.json") == kTinyScene);
}

TEST_CASE("names and messages stay text in JUnit and JSON", "[cli][golden]") {
  const GoldenTree tree;
  tree.write("s/<b>&\"\x1b\xe9.json", kTinyScene);
  tree.write("s/bad.json", R"({"</error>]]>\u0001": 1})");
  const Outcome outcome = tree.test("--junit j.xml --json");
  const Json json = parse_json(outcome.out, "");
  CHECK(*json.find("passed")->number() == 3);
  CHECK(json.find("scenes")->array()->front().find("name")->string()->starts_with("<b>&\"\x1b"));
  const std::string xml = read_text(tree / "j.xml");
  CHECK(contains(xml, R"(tests="5" failures="1" errors="1")"));
  CHECK(contains(xml, R"(name="&#60;b&#62;&#38;&#34;\x1b\xe9")"));
  CHECK(contains(xml, R"(&#60;/error&#62;]]&#62;\x01)"));
}

TEST_CASE("the report works in a browser", "[cli][browser]") {
  const GoldenTree tree;
  if (tree("command -v chromium").status != 0) {
    std::puts("SKIPPED: chromium is not on the PATH");
    return;
  }
  tree("cp -r g/c 'g/<b>&'");
  tree.write("s/z<b>.json", R"({"<b>": 1})");
  REQUIRE(tree.test("--report r --set effect.roll=30").status == 2);
  tree.write("probe.html", read_text(tree / "r/index.html") + std::string(kReportProbe));
  const Outcome browser = tree(
      std::string("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                  "--disable-background-networking --disable-component-update "
                  "--user-data-dir=profile --dump-dom probe.html") +
      (geteuid() == 0 ? " --no-sandbox" : ""));
  const std::string seen =
      browser.out.substr(std::min(browser.out.find("SEEN "), browser.out.size()));
  CAPTURE(seen, browser.err);
  CHECK(seen.starts_with("SEEN frame 0: "));
  CHECK(contains(seen, "|5|frame 3|inset(0px 80% 0px 0px)|true|true|0|true"));
}

}  // namespace mode13::test
