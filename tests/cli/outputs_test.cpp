#include "mode13/pictures.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/png_decoder.hpp"
#include "support/run.hpp"

namespace mode13 {
namespace {

using test::contains;

/// A folder with a small moving scene, `t.json`, and an earlier `out.apng`.
struct OutputFolder : test::TempDir {
  OutputFolder() {
    write(
        "t.json",
        R"({"size": [64, 48], "frames": 12, "effect": {"type": "tunnel", "roll": {"from": 0, "to": 90}}})");
    write("out.apng", "earlier");
  }

  test::Outcome run(const std::string& command) const { return test::run(*this, command); }
  bool is_untouched() const {
    return run("ls -A; cat out.apng").out == "out.apng\nt.json\nearlier";
  }
};

TEST_CASE("standard output carries the same bytes as a file", "[outputs]") {
  const OutputFolder folder;
  for (const std::string format : {"rgba", "y4m", "gif", "apng"}) {
    CAPTURE(format);
    const std::string piped = folder.run("mode13 render t.json -o - --format " + format).out;
    CHECK(folder.run("mode13 render t.json -o a." + format).status == 0);
    CHECK((piped == test::read_text(folder / ("a." + format))));
  }
  CHECK(std::filesystem::file_size(folder / "a.rgba") == 64 * 48 * 4 * 12);
  CHECK(folder
            .run("mode13 render t.json -o f/ && cat f/* > all && "
                 "mode13 render t.json -o - --format png | cmp - all")
            .status == 0);
}

TEST_CASE("devices and named pipes are written to, not replaced", "[outputs]") {
  const OutputFolder folder;
  const test::Outcome outcome = folder.run(
      "mkfifo pipe.rgba; timeout 10 wc -c pipe.rgba & mode13 render t.json -o pipe.rgba; wait; "
      "test -p pipe.rgba");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.out, "147456"));
  CHECK(folder
            .run("echo kept > log; mode13 render t.json -o /dev/stdout --format y4m >> log; head "
                 "-c 8 log")
            .out == "kept\nYUV");
}

TEST_CASE("a full disk or a closed pipe is an error that harms nothing", "[outputs]") {
  const OutputFolder folder;
  const test::Outcome full = folder.run("ulimit -f 1; mode13 render t.json -o out.apng");
  CHECK(full.status == 2);
  CHECK(contains(full.err, "out.apng: error: cannot write"));
  const test::Outcome closed = folder.run(
      "{ mode13 render t.json --frames 5000 -o - --format rgba; echo status $? >&2; } | true");
  CHECK(contains(closed.err, "has closed it\nstatus 2"));
  CHECK(folder.is_untouched());
}

TEST_CASE("a stopped or killed run leaves the earlier file", "[outputs]") {
  const OutputFolder folder;
  const std::string start =
      "mode13 render t.json --frames 1000000 -o out.apng & "
      "while kill -0 $! && ! ls .*.tmp; do sleep 0.01; done; ";
  CHECK(folder.run(start + "kill -TERM $!; wait $!").status == 128 + 15);
  CHECK(folder.is_untouched());
  CHECK(folder.run(start + "kill -KILL $!; wait $!").status == 128 + 9);
  CHECK(test::read_text(folder / "out.apng") == "earlier");
}

TEST_CASE("shards that share a folder make the whole sequence", "[outputs]") {
  const OutputFolder folder;
  CHECK(folder
            .run("for k in 1 2 3; do mode13 render t.json -o parts/a/ --shard $k/3 & done; wait; "
                 "mode13 render t.json -o whole/ && diff -r parts/a whole")
            .status == 0);
}

TEST_CASE("encode turns frames into an animation and back", "[outputs]") {
  const OutputFolder folder;
  CHECK(folder
            .run("mode13 render t.json -o 'in/%d.png' && mode13 encode in -o a.apng --fps "
                 "30000/1001 && "
                 "mode13 encode a.apng -o 'back/%d.png' && diff -r in back")
            .status == 0);
  CHECK(open_pictures({folder / "a.apng"})->start(1) == Fraction(1001, 30000));

  CHECK(folder.run("mode13 encode a.apng -o s.png --sheet --select 0-3 --scale 2").status == 0);
  CHECK(test::decode_png(folder / "s.png").image.size() == Size{256, 192});
  CHECK(contains(folder.run("mode13 encode in/*.png -o b.gif").err,
                 "in/11.png comes before in/2.png"));
  CHECK(contains(folder.run("mode13 encode b.gif -o b.gif").err, "is an input"));
  CHECK(contains(folder.run("mode13 encode in -o b.gif --fps 1/0").err, "--fps"));
}

}  // namespace
}  // namespace mode13
