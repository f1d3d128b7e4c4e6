#include <sys/stat.h>

#include <cmath>

#include "codec/read_picture.hpp"
#include "core/files.hpp"
#include "core/pixels.hpp"
#include "mode13/pictures.hpp"
#include "mode13/runtime.hpp"
#include "mode13/sheet.hpp"
#include "output/atomic_file.hpp"
#include "output/frame_pattern.hpp"
#include "params/json.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"
#include "support/png_decoder.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;
using test::contains;
using Names = std::set<std::string>;

/// A dot that crosses a picture, a pixel a frame.
struct CrossingDot final : Animation {
  AnimationInfo about;
  Image backdrop;
  Fraction fps = 25;
  int failing_frame = -1;

  explicit CrossingDot(int frames, Image picture = test::noise_image({24, 16}, 1))
      : about{picture.size(), {}, frames}, backdrop(std::move(picture)) {}

  const AnimationInfo& info() const override { return about; }
  Fraction start(int index) const override { return index / fps; }
  void draw(int index, ImageView frame) const override {
    if (index == failing_frame) throw Error("the frame failed");
    enlarge(backdrop.view(), {}, frame);
    frame.at(index % frame.width, index / frame.width % frame.height) = pack(kWhite);
  }
};

Names names_in(const fs::path& folder) {
  Names names;
  for (const auto& entry : fs::directory_iterator(folder))
    names.insert(entry.path().filename().string());
  return names;
}

std::string writing_error(const Animation& animation, const fs::path& path,
                          const OutputOptions& options = {}) {
  return test::error_of([&] { write(animation, path, options); });
}

TEST_CASE("a name's pattern is read as ffmpeg and Blender read it", "[write]") {
  const auto name = [](const char* path) {
    const auto pattern = FramePattern::parse(path);
    return pattern ? pattern->path(7).string() : "none";
  };
  CHECK(name("a/%04d.png") == "a/0007.png");
  CHECK(name("a/f_###.png") == "a/f_007.png");
  CHECK(name("100%%-%d.png") == "100%-7.png");
  CHECK(name("C#/100%/#.png") == "C#/100%/7.png");
  for (const char* plain : {"still.png", "take#2.png", "my%20dog.png", "%s%n.png", "50%"}) {
    CHECK(name(plain) == "none");
  }
  CHECK(contains(test::error_of([&] { name("%d-##.png"); }), "two places"));
}

TEST_CASE("numbered files hold the selected frames under their own numbers", "[write]") {
  const test::TempDir folder;
  CrossingDot dot(12);
  dot.about.scale = {3, 2};
  std::vector<std::int64_t> progress;
  OutputOptions options{.frames = {{0, 5, 11}}};
  options.listener.on_progress = [&](std::int64_t done, std::int64_t total) {
    progress.push_back(done * 10 + total);
  };
  const Written written = write(dot, folder / "a/b/", options);
  CHECK(names_in(folder / "a/b") == Names{"0000.png", "0005.png", "0011.png"});
  CHECK(test::decode_png(written.files.at(1)).image == dot.frame(5));
  CHECK(written.bytes == fs::file_size(written.files[0]) + fs::file_size(written.files[1]) +
                             fs::file_size(written.files[2]));
  CHECK(progress == std::vector<std::int64_t>{13, 23, 33});

  CHECK(write(CrossingDot(10001), folder / "long/", {.frames = {{3}}}).files.at(0).filename() ==
        "00003.png");
  CHECK(write(dot, folder / "none/", {.frames = std::vector<int>()}).files.empty());
  CHECK(contains(writing_error(dot, folder / "c/", {.frames = {{12}}}), "there is no frame 12"));
}

TEST_CASE("stills are written in the format that their name says", "[write]") {
  const test::TempDir folder;
  for (const bool opaque : {true, false}) {
    const CrossingDot dot(1, test::noise_image({7, 5}, 2, opaque));
    for (const char* name : {"a.PNG", "a.bmp", "a.tga"}) {
      write(dot, folder / name);
      CHECK(read_image(read_file(folder / name), name) == dot.frame(0));
    }
  }
  OutputOptions options;
  options.gif.matte = rgb(0x2080c0);
  write(CrossingDot(1, Image({32, 32}, 0)), folder / "a.jpeg", options);
  CHECK(test::distance(read_image(read_file(folder / "a.jpeg"), "a").at(20, 20),
                       pack(rgb(0x2080c0))) <= 2);
}

TEST_CASE("an output that cannot be meant is an error with the mend", "[write]") {
  const test::TempDir folder;
  const CrossingDot dot(3);
  CHECK(contains(writing_error(dot, folder / "a.png"), "a-%04d.png"));
  CHECK(contains(writing_error(dot, folder / "a"), "a/ for a folder"));
  CHECK(contains(writing_error(dot, folder / "a.mp4"), "ffmpeg"));
  CHECK(contains(writing_error(dot, folder / "%d.gif"), "holds every frame"));
  CHECK(contains(writing_error(dot, folder / "a.png", {Format::kGif}), "the format is gif"));
  CHECK(contains(writing_error(dot, folder.path(), {Format::kGif}), "is a folder"));
  CHECK(contains(writing_error(dot, "-"), "--format"));
  CHECK(names_in(folder.path()).empty());
}

TEST_CASE("a full render removes its own stale frames and names other leftovers", "[write]") {
  const test::TempDir folder;
  write(CrossingDot(7), folder / "f##.png");
  folder.write("f05.png", "someone else's");
  folder.write("f005.png", "of another pattern");
  CrossingDot shorter(2);
  shorter.about.inputs = {folder / "f06.png"};
  std::string messages;
  OutputOptions options{.frames = {{0}}};
  options.listener.on_message = [&](const Diagnostic& message) { messages += to_string(message); };
  write(shorter, folder / "f##.png", options);
  CHECK(names_in(folder.path()).size() == 8);

  options.frames.reset();
  write(shorter, folder / "f##.png", options);
  CHECK(names_in(folder.path()) == Names{"f00.png", "f01.png", "f005.png", "f05.png", "f06.png"});
  CHECK(contains(messages, "note: removed 3 frames"));
  CHECK(contains(messages, "warning: left alone 2 other files"));
  CHECK(contains(messages, "f05.png"));
}

TEST_CASE("a failed run leaves the earlier file and nothing else", "[write]") {
  const test::TempDir folder;
  CrossingDot dot(20);
  dot.failing_frame = 9;
  for (const char* name : {"a.apng", "a.gif", "a.y4m", "9.png"}) folder.write(name, "earlier");
  for (const char* name : {"a.apng", "a.gif", "a.y4m", "%d.png"}) {
    with_threads(4,
                 [&] { CHECK(contains(writing_error(dot, folder / name), "the frame failed")); });
  }
  for (const std::string& name : names_in(folder.path())) {
    CAPTURE(name);
    if (name < "9") {
      CHECK(test::decode_png(folder / name).image == dot.frame(std::stoi(name)));
    } else {
      CHECK(test::read_text(folder / name) == "earlier");
    }
  }
}

TEST_CASE("an output never replaces an input, under any name", "[write]") {
  const test::TempDir folder;
  CrossingDot dot(1);
  dot.about.inputs = {folder.write("0000.png", "input"), folder / "missing.png"};
  fs::create_symlink("0000.png", folder / "link.png");
  for (const char* name : {"0000.png", "", "link.png", "new/../0000.png", "./missing.png"}) {
    CHECK(contains(writing_error(dot, folder / name), "is an input"));
  }
  CHECK(test::read_text(folder / "0000.png") == "input");
}

TEST_CASE("a file is written through a link and keeps its permissions", "[write]") {
  const test::TempDir folder;
  fs::create_symlink("real/a.txt", folder / "link");
  write_file(folder / "link", "first");
  fs::permissions(folder / "real/a.txt", fs::perms::owner_all);
  write_file(folder / "link", "second");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(test::read_text(folder / "real/a.txt") == "second");
  CHECK(fs::status(folder / "real/a.txt").permissions() == fs::perms::owner_all);

  fs::create_symlink("loop", folder / "loop");
  for (const char* name : {"loop", "real", "real/a.txt/b"}) {
    CHECK(contains(test::error_of([&] { write_file(folder / name, "text"); }), "cannot write"));
  }
}

TEST_CASE("an APNG is lossless, keeps its timing and stores only changes", "[write]") {
  const test::TempDir folder;
  const fs::path path = folder / "a.apng";
  for (const Image& backdrop :
       {test::noise_image({60, 40}, 1), test::noise_image({60, 40}, 1, false), Image({5, 3}, 0),
        Image({5, 3}, pack(kWhite))}) {
    CrossingDot dot(9, backdrop);
    dot.about.scale = {2, 3};
    dot.fps = {30000, 1001};
    write(dot, path, {.plays = 3});
    const Bytes file = read_file(path);
    const Picture picture = read_picture(file, "a");
    for (int i = 0; i < 9; ++i) CHECK(picture.frames.at(i) == dot.frame(i));
    CHECK(picture.ends.back() == dot.start(9));
    CHECK(picture.plays == 3);
    CHECK(test::decode_png(file).image == dot.frame(0));
    CHECK(file.size() < write(dot, folder / "a.png", {.frames = {{0}}}).bytes + 9 * 130);
    with_threads(7, [&] { write(dot, path, {.plays = 3}); });
    CHECK((read_file(path) == file));
  }
}

TEST_CASE("APNG delays that need rounding do not drift", "[write]") {
  const test::TempDir folder;
  CrossingDot dot(300, Image({4, 4}, 0));
  dot.fps = Fraction::nearest(31.4159265);
  write(dot, folder / "a.apng");
  CHECK(std::abs(open_pictures({folder / "a.apng"})->start(300).value() - dot.start(300).value()) <
        1e-5);
}

TEST_CASE("Y4M has BT.601 colours, halved where the size allows", "[write]") {
  const test::TempDir folder;
  for (const int width : {34, 35}) {
    Image picture({width, 4});
    enlarge(test::noise_image({1, 2}, width).view(), {width, 2}, picture.view());
    CrossingDot dot(2, picture);
    dot.fps = {30000, 1001};
    const Color c = unpack(picture.at(0, 3));
    const double luma = (0.299 * c.r + 0.587 * c.g + 0.114 * c.b) / 255;
    const double expected[] = {16 + 219 * luma, 128 + 112 * (c.b / 255.0 - luma) / 0.886,
                               128 + 112 * (c.r / 255.0 - luma) / 0.701};
    test::on_every_machine([&] {
      write(dot, folder / "a.y4m");
      const std::string file = test::read_text(folder / "a.y4m");
      CHECK(contains(file, width == 34 ? "W34 H4 F30000:1001 Ip A1:1 C420jpeg" : "C444"));
      const std::size_t chroma = width == 34 ? 34 : 35 * 4;
      CHECK(file.size() == file.find('\n') + 1 + 2 * (6 + width * 4 + 2 * chroma));
      for (int plane = 0; plane < 3; ++plane) {
        const auto last = static_cast<std::uint8_t>(file[file.size() - 1 - (2 - plane) * chroma]);
        CHECK(std::abs(last - expected[plane]) < 0.51);
      }
    });
  }
}

TEST_CASE("Y4M repeats frames to keep uneven timing", "[write]") {
  const test::TempDir folder;
  CrossingDot dot(2, Image({2, 2}, 0));
  write(dot, folder / "a.apng");
  dot.fps = 10;
  write(dot, folder / "b.apng");
  write(*open_pictures({folder / "a.apng", folder / "b.apng"}), folder / "c.y4m");
  const std::string file = test::read_text(folder / "c.y4m");
  CHECK(contains(file, " F50:1 "));
  CHECK(file.size() - file.find('\n') - 1 == (2 + 2 + 5 + 5) * (6 + 6));
}

TEST_CASE("a sheet's atlas says where each frame is", "[write]") {
  const test::TempDir folder;
  const auto walk = std::make_shared<CrossingDot>(3);
  const auto jump = std::make_shared<CrossingDot>(2, test::noise_image({5, 4}, 2));
  jump->about.scale = {2, 2};
  walk->fps = 30;
  CHECK(write_sheet({{"walk", walk}, {"\"jump\"", jump}}, folder / "s.png").frames == 5);
  const Image sheet = test::decode_png(folder / "s.png").image;
  CHECK(sheet.size() == Size{72, 32});
  CHECK(sheet.at(71, 31) == 0);

  Json atlas = parse_json(test::read_text(folder / "s.json"), "s.json");
  const auto whole = [](const Json& number) { return static_cast<int>(*number.number()); };
  int duration = 0;
  for (int i = 0; i < 5; ++i) {
    Json& entry = atlas["frames"][std::to_string(i)];
    Json& box = entry["frame"];
    const Rect area{whole(box["x"]), whole(box["y"]), whole(box["w"]), whole(box["h"])};
    CHECK(Image(sheet.view().crop(area)) == (i < 3 ? walk->frame(i) : jump->frame(i - 3)));
    duration += whole(entry["duration"]);
  }
  CHECK(duration == 100 + 80);
  CHECK(*atlas["meta"]["image"].string() == "s.png");
  Json& tag = atlas["meta"]["frameTags"].array()->at(1);
  CHECK(*tag["name"].string() == "\"jump\"");
  CHECK(std::pair(whole(tag["from"]), whole(tag["to"])) == std::pair(3, 4));

  write_sheet({{"", walk}}, folder / "s.png");
  CHECK(test::decode_png(folder / "s.png").image.size() == Size{48, 32});
}

TEST_CASE("a sheet harms no scene and keeps to the limits", "[write]") {
  const test::TempDir folder;
  const auto error = [&](int frames, const char* name) {
    return test::error_of([&] {
      write_sheet({{"", std::make_shared<CrossingDot>(frames)}}, folder / name);
    });
  };
  folder.write("walk.json", R"({"frames": 8, "effect": {"type": "tunnel"}})");
  CHECK(contains(error(2, "walk.png"), "give the sheet another name"));
  CHECK(contains(error(2, "a.gif"), "try sheet.png"));
  CHECK(contains(error(900'000, "a.png"), "the limit is"));
  CHECK(names_in(folder.path()) == Names{"walk.json"});
}

TEST_CASE("a folder of pictures opens in natural order", "[write]") {
  const test::TempDir folder;
  const CrossingDot dot(12);
  write(dot, folder / "f%d.png");
  fs::rename(folder / "f2.png", folder / "F02.PNG");
  folder.write("notes.txt", "not a picture");
  folder.write("._f1.png", "left by macOS");
  const auto pictures = open_pictures({folder.path()}, 30);
  REQUIRE(pictures->info().frames == 12);
  for (int i = 0; i < 12; ++i) CHECK(pictures->frame(i) == dot.frame(i));
  CHECK(pictures->start(12) == Fraction(2, 5));

  const auto error = [](const fs::path& path) {
    return test::error_of([&] { open_pictures({path}); });
  };
  write(CrossingDot(1, Image({3, 3}, 0)), folder / "f7.png");
  CHECK(contains(error(folder.path()), "f7.png: error: is 3x3, but"));
  fs::create_directory(folder / "empty");
  CHECK(contains(error(folder / "empty"), "has no PNG"));
  CHECK(contains(error(folder / "missing.png"), "missing.png: error: cannot read"));
  REQUIRE(::mkfifo((folder / "pipe.png").c_str(), 0600) == 0);
  CHECK(contains(error(folder / "pipe.png"), "is a pipe"));
}

}  // namespace
}  // namespace mode13
