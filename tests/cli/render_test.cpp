#include "params/json.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/run.hpp"

namespace mode13::test {
namespace {

/// A folder that holds the starter tunnel as t.json.
struct TunnelFolder : TempDir {
  TunnelFolder() { REQUIRE(run(*this, "mode13 new tunnel -o t.json").status == 0); }
};

}  // namespace

TEST_CASE("every starter scene is sound and loops", "[cli]") {
  const std::string effect =
      GENERATE("image", "tunnel", "raycaster", "morph", "mesh", "layers", "sequence");
  const Outcome outcome =
      run(TempDir(), "mode13 new " + effect + " >s.json && mode13 check s.json");
  CHECK(outcome.err.empty());
  CHECK(contains(outcome.out, "the loop closes"));
}

TEST_CASE("new does not replace a scene unasked", "[cli]") {
  const TempDir folder;
  folder.write("t.json", "my work");
  CHECK(run(folder, "mode13 new tunnel -o t.json").status == 2);
  CHECK(read_text(folder / "t.json") == "my work");
  CHECK(run(folder, "mode13 new tunnel -o t.json --force").status == 0);
}

TEST_CASE("selecting, shards, threads and vector targets change no byte", "[cli]") {
  const Outcome outcome = run(TunnelFolder(), R"(set -e
    draw() { mode13 render t.json -q --size 50x40 --frames 7 "$@"; }
    draw -o all/
    for k in 1 2 3; do draw -o shards/ --shard $k/3 --threads 7 --simd emu128; done
    diff -r all shards
    draw -o some/ --select 5,1-2
    cmp some/0005.png all/0005.png
    ls some
    draw -o - --format rgba | wc -c)");
  CHECK(outcome.err.empty());
  CHECK(outcome.out == "0001.png\n0002.png\n0005.png\n56000\n");
}

TEST_CASE("the option --set and its short forms apply in order", "[cli]") {
  const Outcome outcome =
      run(TunnelFolder(),
          "mode13 render t.json -o a.gif --json --set 'size=[9, 9]' --size 20x10 --scale 2x3 "
          "--frames 9 --set frames=3 --set effect.fog.color=navy");
  const Json result = parse_json(outcome.out, "stdout");
  CHECK(to_text(*result.find("size")) == "[40,30]");
  CHECK(to_text(*result.find("frames")) == "3");
}

TEST_CASE("mistakes exit with 2, say how to mend them, and write nothing", "[cli]") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "a command is needed"},
      {"rendr", R"(did you mean "render"?)"},
      {"render t.json", "--output is required"},
      {"render t.json -o a.gif --szie 9x9", R"(did you mean "--size"?)"},
      {"render t.json -o a.gif --size 9", "size: expected a list of 2, not 9"},
      {"render t.json -o a.gif --select 50", "they run from 0 to 49"},
      {"render t.json -o a.gif --select 5-2", "such as 0,5,10-20"},
      {"render t.json -o a.gif --shard 3/2", "K from 1 to N"},
      {"render t.json -o a.gif --simd mmx", "no vector target"},
      {"render t.json -o a.gif --set effect.rol=3", R"(effect.rol: unknown key; did you mean)"},
      {"render t.json -o a.gif --sweep seed=1,2", "--sheet"},
      {"render t.json -o a.gif --up z", "only to model files"},
      {"render none.json -o a.gif", "none.json: error: cannot read"},
  }));
  CAPTURE(arguments);
  const TunnelFolder folder;
  const Outcome outcome = run(folder, "mode13 " + arguments);
  CAPTURE(outcome.err);
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, message));
  CHECK(run(folder, "ls -A").out == "t.json\n");
}

TEST_CASE("check goes through every scene, and warns of an open loop", "[cli]") {
  const TunnelFolder folder;
  folder.write("bad.json", "{");
  const Outcome outcome = run(folder, "mode13 check bad.json t.json --set effect.travel.to=1.5");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "bad.json:1:2: error"));
  CHECK(contains(outcome.err, "warning: effect.travel: the loop does not close"));
  CHECK(contains(outcome.out, "t.json: ok"));
}

TEST_CASE("the locale and the working folder change nothing", "[cli]") {
  CHECK(run(TunnelFolder(), R"(set -e
    mode13 render t.json -o wall.png --select 0
    mode13 new image | sed 's/"pattern".*\],/"file": "wall.png",/' >i.json
    mode13 render i.json -o a.gif --frames 3 --fps 12.5
    mkdir other && cd other
    LC_ALL=de_DE.UTF-8 mode13 render ../i.json -o b.gif --frames 3 --fps 12.5
    cmp ../a.gif b.gif)")
            .status == 0);
}

TEST_CASE("a stopped render leaves the earlier file and nothing else", "[cli]") {
  const TunnelFolder folder;
  folder.write("a.apng", "earlier");
  const Outcome outcome = run(folder, R"sh(
    mode13 render t.json -o a.apng --frames 1000000 &
    until [ "$(ls -A | wc -l)" -gt 2 ]; do sleep 0.01; done
    kill -TERM $!; wait $!; echo $?; ls -A)sh");
  CHECK(outcome.out == "143\na.apng\nt.json\n");
  CHECK(read_text(folder / "a.apng") == "earlier");
}

TEST_CASE("the option --watch draws again after a change, and survives errors", "[cli]") {
  const TunnelFolder folder;
  folder.write("s.json", R"({"effect": {"type": "image", "texture": "later.png"}})");
  const Outcome outcome = run(folder, R"sh(
    timeout 120 mode13 render s.json -o out.png --watch 2>log &
    await() { while kill -0 $! && ! grep -qs "$1" log; do sleep 0.02; done; }
    await 'no file'
    mode13 render t.json -q -o later.png --select 3
    await 'out.png: 1 frame'
    cmp out.png later.png && echo drawn
    echo '{' >s.json
    await 'cut short'
    echo '{"size": [7, 5], "effect": {"type": "tunnel"}}' >s.json
    await 7x5
    kill $! && echo alive)sh");
  CHECK(outcome.out == "drawn\nalive\n");
}

TEST_CASE("memory does not grow with the number of frames", "[cli][memory]") {
  const std::string target = GENERATE("a.gif", "a.apng", "frames/");
  const TunnelFolder folder;
  const auto peak = [&](int frames) {
    const Outcome outcome =
        run(folder, "/usr/bin/time -f %M mode13 render t.json -q --size 128x96 --threads 2 -o " +
                        target + " --frames " + std::to_string(frames));
    REQUIRE(outcome.status == 0);
    return std::stod(outcome.err);
  };
  CAPTURE(target);
  CHECK(peak(3000) < 1.3 * peak(100));
}

TEST_CASE("Bash completes commands, options and choices", "[cli]") {
  CHECK(run(TempDir(), R"sh(mode13 manual completion >c.bash && bash -c '. ./c.bash
    try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _mode13 mode13 "${@: -1}" "${@: -2:1}"
            echo "${COMPREPLY[*]}"; }
    try mode13 ren; try mode13 render --th; try mode13 render --dither b; try mode13 new tu')sh")
            .out == "render\n--threads\nbayer blue_noise\ntunnel\n");
}

}  // namespace mode13::test
