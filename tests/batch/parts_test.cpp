#include <atomic>
#include <numeric>

#include "batch/batch.hpp"
#include "batch/markup.hpp"
#include "batch/scene_pool.hpp"
#include "mode13/runtime.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/scene_tree.hpp"

namespace mode13::test {

TEST_CASE("any text stays text in HTML and XML", "[batch]") {
  CHECK(escape_markup("<a b=\"&\">'\n") == "&#60;a b=&#34;&#38;&#34;&#62;&#39;&#10;");
  CHECK(escape_markup("café 日本 🙂") == "café 日本 🙂");
  CHECK(escape_markup(std::string_view("\0\x1b\x7f", 3)) == R"(\x00\x1b\x7f)");
  // Latin-1, an overlong form, a surrogate, U+FFFF, past Unicode, and a character cut short.
  CHECK(escape_markup("\xe9<") == R"(\xe9&#60;)");
  CHECK(escape_markup("\xc0\xbc\xed\xa0\x80") == R"(\xc0\xbc\xed\xa0\x80)");
  CHECK(escape_markup("\xef\xbf\xbf\xf4\x90\x80\x80") == R"(\xef\xbf\xbf\xf4\x90\x80\x80)");
  CHECK(escape_markup("\xe6\x97") == R"(\xe6\x97)");
  CHECK(escape_url("javascript:a/b #é.gif") == "javascript%3Aa/b%20%23%C3%A9.gif");
}

TEST_CASE("a scene is any JSON file but a map, an atlas, a schema or a golden", "[batch]") {
  const SceneTree tree;
  tree.write("s/tiled.json", R"({"type": "map", "tilewidth": 8, "layers": []})");
  tree.write("s/rows.json", "[[1, 0], [0, 1]]");
  tree.write("s/atlas.json", "\xef\xbb\xbf{\"frames\": {}, \"meta\": {}}");
  tree.write("s/schema.json", scene_schema());
  tree.write("s/g/a/golden.json", "<<<<<<< HEAD");
  tree.write("s/.vscode/settings.json", "{}");
  tree.write("s/golden.json", kTinyScene);
  tree.write("s/broken.JSON", "{");
  tree.write("s/misspelt.json", R"({"frames": 3, "efect": {}})");
  tree.write("s/ship.OBJ", "");
  std::filesystem::create_directory_symlink("..", tree / "s/a/round");
  const auto names = [&](bool models) {
    std::string text;
    for (const SceneFile& scene : find_scenes({tree / "s", tree / "s/c.json"}, models)) {
      text += scene.name + " ";
    }
    return text;
  };
  CHECK(names(false) == "a a/b broken c golden misspelt ");
  CHECK(names(true) == "a a/b broken c golden misspelt ship ");
  CHECK(find_scenes({tree.write("...json", "")}, false).front().name == "...json");
}

TEST_CASE("swept values make plain file names", "[batch]") {
  const auto name = [](std::string_view tag) { return make_job({"a.json", "a"}, tag, {}).name; };
  CHECK(name("") == "a");
  CHECK(name("-0.5_#ff0000") == "a_-0.5_ff0000");
  CHECK(name("[64, 48]_[1, 2]") == "a_64-48_1-2");
  CHECK(name("../x/wall.png") == "a_..-x-wall.png");
}

TEST_CASE("the pool finishes scenes in order, and runs large ones alone", "[batch]") {
  constexpr int kCount = 200;
  std::atomic<int> running{0};
  std::atomic<int> crowded{0};
  std::atomic<int> ran{0};
  std::atomic<int> failed{0};
  std::vector<int> finished;
  const auto load = [&](int index) -> SceneTask {
    if (index % 50 == 1) throw Error("in loading");
    const bool large = index % 7 == 0;
    return {large ? 1'000'000'000U : 1U, [&, large, index] {
              if (index % 50 == 2) throw Error("in drawing");
              if (++running > 1 && large) ++crowded;
              ++ran;
              --running;
            }};
  };
  with_threads(GENERATE(1, 7), [&] {
    for_each_scene(kCount, {load, [&](int, const Error&) { ++failed; },
                            [&](int index) { finished.push_back(index); }});
  });
  std::vector<int> all(kCount);
  std::iota(all.begin(), all.end(), 0);
  CHECK(finished == all);
  CHECK(failed == 8);
  CHECK(ran == kCount - 8);
  CHECK(crowded == 0);
}

TEST_CASE("a scene that is edited while it loads is not taken to be done", "[batch]") {
  const SceneTree tree;
  const Plan plan({{tree / "s/a.json", "a"}}, tree / "out", Format::kGif);
  bool edits = true;
  BatchOptions options;
  options.load = [&](const std::filesystem::path& file, const auto& /*overrides*/, Inputs& inputs) {
    inputs.note(file);
    Scene scene = Scene::load(file);
    if (edits) tree.write("s/a.json", read_text(file) + " ");
    return scene;
  };
  const auto status = [&] { return run_batch(plan, plan.jobs(), options).front().status; };
  CHECK(status() == JobResult::kRendered);
  edits = false;
  CHECK(status() == JobResult::kRendered);
  CHECK(status() == JobResult::kSkipped);
}

}  // namespace mode13::test
