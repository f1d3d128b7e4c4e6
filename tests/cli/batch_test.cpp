#include "codec/write_png.hpp"
#include "output/atomic_file.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/scene_tree.hpp"

namespace mode13::test {
namespace {

struct BatchTree : SceneTree {
  Outcome batch(const std::string& flags = "") const {
    return (*this)("mode13 batch s -o out " + flags);
  }

  /// How many outputs a run renders rather than skips.
  int rendered(const std::string& flags = "") const {
    return static_cast<int>(
        *parse_json(batch("--json " + flags).out, "").find("rendered")->number());
  }

  std::string outputs() const {
    return (*this)("cd out && find * -type f | LC_ALL=C sort | tr '\\n' ' '").out;
  }

  void write_picture(const std::string& name, int seed) const {
    write_file(*this / name, encode_png(noise_image({4, 4}, seed).view()));
  }

  void write_image_scene(const std::string& name, const std::string& texture) const {
    write(name, R"({"size": [4, 4], "effect": {"type": "image", "texture": ")" + texture + "\"}}");
  }
};

}  // namespace

TEST_CASE("batch writes what render would, in the same tree", "[cli][batch]") {
  const BatchTree tree;
  tree.write("s/100%d ##.json", kTinyScene);
  CHECK(tree.batch("--colors 8").status == 0);
  CHECK(tree.outputs() == "100%d ##.gif a.gif a/b.gif c.gif ");
  CHECK(tree("mode13 render s/a.json -o a.gif --colors 8 && cmp a.gif out/a/b.gif").status == 0);
  CHECK(tree("rm -r out; mode13 batch s/a -o out --format apng --sweep effect.roll=0,30").status ==
        0);
  CHECK(tree.outputs() == "b_0.apng b_30.apng ");
  CHECK(tree("cmp out/b_0.apng out/b_30.apng").status == 1);
  CHECK(tree("rm -r out; mode13 batch s/a -o out --format png --sweep frames=1,2").status == 0);
  CHECK(tree.outputs() == "b_1.png b_2/0000.png b_2/0001.png ");
}

TEST_CASE("batch goes on after a failure, and its gallery shows both", "[cli][batch]") {
  const BatchTree tree;
  tree.write("s/<b> #1.json", kTinyScene);
  tree.write("s/b.json", R"({"<i>": 1})");
  const Outcome outcome = tree.batch("--gallery");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "s/b.json:1:2: error"));
  CHECK(contains(outcome.err, "4 rendered, 0 skipped, 1 failed"));
  const std::string page = read_text(tree / "out/index.html");
  CHECK(contains(page, R"(src="%3Cb%3E%20%231.gif" alt="&#60;b&#62; #1")"));
  CHECK(contains(page, "&#60;i&#62;: unknown key"));
  CHECK(tree.batch().status == 2);
  CHECK(tree("mode13 batch out -o elsewhere").status == 2);
}

TEST_CASE("batch skips by content, and never wrongly", "[cli][batch]") {
  const BatchTree tree;
  tree.write_picture("wall.png", 1);
  tree.write_image_scene("s/c.json", "../wall.png");
  CHECK(tree.rendered() == 3);
  const std::string before = tree.snapshot("out");
  tree("touch s/a.json wall.png");
  CHECK(tree.rendered("--threads 1") == 0);
  CHECK(contains(tree("cd s && mode13 batch . -o ../out").err, "3 skipped"));
  CHECK(tree.snapshot("out") == before);

  tree.write_picture("other.png", 2);
  for (const std::string change :
       {"touch -r wall.png other.png && cp -p other.png wall.png", "sed -i s/12/13/ s/a.json",
        "rm out/a.gif", "printf X | dd of=out/a.gif bs=1 seek=30 conv=notrunc",
        "truncate -s 50 \"$(ls -d out/.mode13-batch/* | head -1)\""}) {
    CAPTURE(change);
    tree(change);
    CHECK(tree.rendered() == 1);
    CHECK(tree.rendered() == 0);
  }
  for (const std::string flags : {"--quality 50", "--quality 51", "--set seed=2", "", "--force"}) {
    CHECK(tree.rendered(flags) == 3);
  }
  CHECK(contains(tree("cp \"$(command -v mode13)\" new; echo >>new; ./new batch s -o out").err,
                 "3 rendered"));
  CHECK(tree.rendered("--format png") == 3);
  tree("rm out/a/0004.png");
  CHECK(tree.rendered("--format png") == 1);
}

TEST_CASE("batch notices a model's missing file turning up", "[cli][batch][mesh]") {
  const BatchTree tree;
  tree.write("s/m.obj",
             "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  const std::string flags = "--models --size 8x8 --frames 2";
  CHECK(tree.rendered(flags) == 4);
  CHECK(tree.rendered(flags) == 0);
  tree.write("s/m.mtl", "newmtl a\nmap_Kd wood.png\n");
  CHECK(tree.rendered(flags) == 1);
  tree.write_picture("s/textures/WOOD.PNG", 1);
  CHECK(tree.rendered(flags) == 1);
  CHECK(tree.rendered(flags) == 0);
}

TEST_CASE("collisions are errors before anything is written", "[cli][batch]") {
  const auto [file, flags] = GENERATE(table<std::string, std::string>({
      {"s/c.JSON", ""},
      {"s/c.stl", "--models --shard 1/3"},
      {"t/c.json", "t"},
      {"s/c.gif/d.json", ""},
      {"s/c/0001.json", "--format png"},
      {"s/d.json", "--sweep seed=1,1"},
  }));
  const BatchTree tree;
  tree.write(file, kTinyScene);
  const Outcome outcome = tree.batch(flags);
  CAPTURE(file, outcome.err);
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "would"));
  CHECK_FALSE(exists(tree / "out"));
}

TEST_CASE("no output of a batch replaces another scene's input", "[cli][batch]") {
  const BatchTree tree;
  tree.write_image_scene("s/z.json", "../out/a.gif");
  SECTION("a file of the user's, whichever shard reads it") {
    tree("mode13 render s/a.json --size 5x5 -o out/a.gif");
    const std::string before = tree.snapshot("out");
    CHECK(contains(tree.batch("--shard 1/2").err, "is an input"));
    CHECK(tree.snapshot("out") == before);
  }
  SECTION("an output of the batch itself") {
    CHECK(contains(tree.batch().err, "where this batch writes s/a.json"));
    const std::string before = tree.snapshot("out");
    CHECK(contains(tree.batch("--size 5x5").err, "is an input"));
    CHECK(tree.snapshot("out") == before);
  }
}

TEST_CASE("shards share a folder, and a killed run resumes", "[cli][batch]") {
  const BatchTree tree;
  for (int i = 0; i < 60; ++i) tree.write("s/many/" + std::to_string(i) + ".json", kTinyScene);
  const Outcome outcome = tree(R"(set -e
    mode13 batch s -o whole -q
    for k in 1 2 3 4; do mode13 batch s -o shards -q --shard $k/4 & done; wait
    diff -r whole shards
    mode13 batch s -o out --threads 1 -q &
    until [ -e out/c.gif ]; do :; done; kill -9 $! || true; wait
    mode13 batch s -o out
    diff -r -x '.mode13-*.tmp' whole out)");
  CAPTURE(outcome.out, outcome.err);
  CHECK(outcome.status == 0);
  CHECK_FALSE(contains(outcome.err, " 0 skipped"));
  CHECK(tree.batch("--shard 1/100").status == 0);
}

}  // namespace mode13::test
