#include "output/gif/write_gif.hpp"

#include <atomic>
#include <cmath>
#include <set>

#include "core/random.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/gif_decoder.hpp"

namespace mode13 {
namespace {

/// Frames from a formula, four hundredths of a second each unless `fps` is changed.
class Clip final : public Animation {
 public:
  using Formula = std::function<Pixel(int x, int y, int frame)>;

  Clip(Size size, int frames, const Formula& formula) {
    about.drawn_size = size;
    about.frames = frames;
    for (int i = 0; i < frames; ++i) {
      Image& image = images.emplace_back(size);
      for (int y = 0; y < size.height; ++y) {
        Pixel* row = image.row(y).data();
        for (int x = 0; x < size.width; ++x) row[x] = formula(x, y, i);
      }
    }
  }

  const AnimationInfo& info() const override { return about; }
  Fraction start(int index) const override { return Fraction(index) / fps; }
  void draw(int index, ImageView frame) const override {
    ++draws;
    std::ranges::copy(images[index].values(), frame.data);
  }

  AnimationInfo about;
  std::vector<Image> images;
  Fraction fps = 25;
  mutable std::atomic<int> draws = 0;
};

struct WrittenGif {
  Bytes bytes;
  std::string messages;
  test::DecodedGif gif;

  const Image& frame(int index) const { return gif.shown_at(4 * index); }
};

WrittenGif written(const Animation& animation, const GifOptions& options = {}) {
  WrittenGif result;
  const Listener listener{{}, [&](const Diagnostic& said) { result.messages += said.message; }};
  write_gif(animation, options, listener, [&](ByteSpan bytes) {
    result.bytes.insert(result.bytes.end(), bytes.begin(), bytes.end());
  });
  result.gif = test::decode_gif(ByteSpan(result.bytes));
  return result;
}

Pixel opaque_rgb(int r, int g, int b) {
  return kAlphaMask | (r & 0xff) | (g & 0xff) << 8 | (b & 0xff) << 16;
}
Pixel numbered_color(int n) { return kAlphaMask | static_cast<Pixel>(n) * 0x9e3779U; }
int scatter(int x, int y, int frame) {
  const std::uint32_t mixed = (x * 7919U + y * 104729U + frame * 1299709U) * 0x9e3779b1U;
  return static_cast<int>((mixed ^ mixed >> 15) * 0x85ebca6bU >> 12);
}
Pixel drifting_gradient(int x, int y, int frame) {
  return opaque_rgb(x + 3 * frame, y + x / 2, 200 - y - 2 * frame);
}
Pixel grainy(int x, int y, int frame) {
  const int grain = scatter(x, y, frame);
  return opaque_rgb(x + grain % 24, y + grain / 24 % 24, 90 + 4 * frame);
}
bool in_square(int x, int y, int frame) {
  return x >= 5 * frame && x < 5 * frame + 20 && y >= 9 && y < 30;
}

std::size_t count_colors_in(const Image& image) {
  return std::set<Pixel>(image.values().begin(), image.values().end()).size();
}

bool is_exact(const Clip& clip, const WrittenGif& result) {
  for (int i = 0; i < clip.about.frames; ++i) {
    if (result.frame(i) != clip.frame(i)) return false;
  }
  return clip.about.plays == 1 || result.gif.replayed == clip.frame(0);
}

/// The PSNR of the last frame's error after a 3 x 3 binomial blur.
double closeness(const Clip& clip, const WrittenGif& result) {
  const Image& source = clip.images.back();
  const auto* wanted = reinterpret_cast<const std::uint8_t*>(source.values().data());
  const auto* got =
      reinterpret_cast<const std::uint8_t*>(result.gif.frames.back().image.values().data());
  const int row = 4 * source.width();
  const auto across = [&](int i) {
    return wanted[i - 4] - got[i - 4] + 2 * (wanted[i] - got[i]) + wanted[i + 4] - got[i + 4];
  };
  double sum = 0;
  for (int i = row + 4; i < row * (source.height() - 1) - 4; ++i) {
    sum += std::pow((across(i - row) + 2 * across(i) + across(i + row)) / 16.0, 2);
  }
  return 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(source.size().area()) / sum);
}

/// Pixels that change in the file and not in the source, or whose transparency is wrong.
int count_unsteady(const Clip& clip, const WrittenGif& result) {
  int faults = 0;
  for (int i = 0; i < clip.about.frames; ++i) {
    const Pixel* source = clip.images[i].values().data();
    const Pixel* before = clip.images[std::max(i - 1, 0)].values().data();
    const Pixel* shown = result.frame(i).values().data();
    const Pixel* shown_before = result.frame(std::max(i - 1, 0)).values().data();
    for (std::size_t p = 0; p < clip.about.drawn_size.area(); ++p) {
      faults += static_cast<int>((source[p] == before[p] && shown[p] != shown_before[p]) ||
                                 (source[p] == 0) != (shown[p] == 0));
    }
  }
  return faults;
}

std::vector<GifOptions> every_way_to_reduce() {
  return {{},
          {.quality = 100},
          {.quality = 60},
          {.colors = 16},
          {.dither = Dither::kNone},
          {.dither = Dither::kBayer},
          {.quality = 70, .dither = Dither::kBlueNoise},
          {.dither = Dither::kDiffusion}};
}

}  // namespace

TEST_CASE("a frame of at most 256 colours comes back exactly", "[gif]") {
  const int colors = GENERATE(1, 2, 3, 255, 256);
  const bool transparent = GENERATE(false, true);
  const int shift = GENERATE(0, 100);  // With it, the animation as a whole has more.
  const Clip clip({45, 31}, 8, [&](int x, int y, int frame) -> Pixel {
    const int n = (y < 8 ? x + 45 * y : scatter(x, y, x > 20 ? frame : 0)) % colors;
    return transparent && n == 0 ? 0 : numbered_color(n + shift * frame);
  });
  CHECK(is_exact(clip, written(clip)));
}

TEST_CASE("random small animations come back exactly", "[gif]") {
  Random random(1, "animations");
  for (int trial = 0; trial < 60; ++trial) {
    const int width = 1 + random.below(70);
    const int height = 1 + random.below(20);
    const int colors = 1 + random.below(256);
    const int block = 1 + random.below(24);
    const int clear = random.below(3);
    Clip clip({width, height}, 1 + random.below(9), [&](int x, int y, int frame) -> Pixel {
      const int pace = 1 + scatter(x / block, y / block, trial) % 5;
      const int value = scatter(x / block, y, frame / pace);
      return value % 5 < clear ? 0 : numbered_color(value % std::max(1, colors - clear));
    });
    clip.about.scale = {1 + random.below(10) / 7 * random.below(11), 1 + random.below(3)};
    INFO("trial " << trial);
    CHECK(is_exact(clip, written(clip)));
  }
}

TEST_CASE("codes keep their width wherever the data ends", "[gif]") {
  // These lengths end the data on each side of every change of width, and of a full dictionary.
  for (const int middle : {254, 770, 1812, 3950}) {
    for (int width = middle - 24; width < middle + 24; ++width) {
      const Clip clip({width, 1}, 1,
                      [](int x, int y, int) { return numbered_color(scatter(x, y, 0) % 255); });
      REQUIRE(written(clip).frame(0) == clip.images[0]);
    }
  }
}

TEST_CASE("a frame that is split into strips joins up", "[gif]") {
  Clip clip({160, 90}, 1, [](int x, int y, int) { return numbered_color((x / 3 ^ y) % 40); });
  clip.about.scale = {13, 12};
  CHECK(written(clip).frame(0) == clip.frame(0));
}

TEST_CASE("noise of many colours stays close, and its still parts stay still", "[gif]") {
  const Size size = GENERATE(Size{23, 13}, Size{161, 101}, Size{302, 50});
  const auto moves = [&](int x, int y, int frame) {
    return frame == 2 ? x == 5 && y == 5 : (x / 20 + y / 9) % 3 != 0;
  };
  const Clip clip(size, 3, [&](int x, int y, int frame) {
    const int shown = moves(x, y, frame) ? frame : frame == 2 && moves(x, y, 1) ? 1 : 0;
    return static_cast<Pixel>(Random(scatter(x, y, shown), "noise").next()) | kAlphaMask;
  });
  const WrittenGif result = written(clip);
  for (int frame = 0; frame < 3; ++frame) {
    const Image& decoded = result.frame(frame);
    const Image& before = result.frame(std::max(frame - 1, 0));
    CHECK(test::share_within(decoded, 80,
                             [&](int x, int y) { return clip.images[frame].at(x, y); }) > 0.99);
    CHECK(test::share_within(decoded, 0, [&](int x, int y) {
            return (moves(x, y, frame) ? decoded : before).at(x, y);
          }) == 1);
  }
}

TEST_CASE("delays round without drift", "[gif]") {
  Clip clip({4, 4}, 90, [](int, int, int frame) { return numbered_color(frame); });
  clip.fps = 30;
  const WrittenGif result = written(clip);
  CHECK(result.gif.frames.size() == 90);
  CHECK(result.gif.duration() == 300);
  CHECK(result.messages.empty());
  clip.fps = 50;
  CHECK(written(clip).gif.frames.size() == 90);
  CHECK(written(clip).messages.empty());
}

TEST_CASE("above 50 fps the GIF has 50, the same duration, and says so", "[gif]") {
  Clip clip({4, 4}, 120, [](int, int, int frame) { return numbered_color(frame); });
  clip.fps = GENERATE(51, 60, 100, 1000);
  clip.about.plays = 1;
  const WrittenGif result = written(clip);
  CHECK(result.gif.duration() == (clip.start(120) * 100).round());
  CHECK(std::ssize(result.gif.frames) == result.gif.duration() / 2);
  for (const auto& frame : result.gif.frames) CHECK(frame.delay >= 2);
  CHECK(result.gif.frames.front().image == clip.images.front());
  CHECK(result.gif.frames.back().image == clip.images.back());
  CHECK(test::contains(result.messages, "50 fps"));
}

TEST_CASE("the loop block counts repeats, not plays", "[gif]") {
  Clip clip({4, 4}, 2, drifting_gradient);
  CHECK(written(clip).gif.repeats == 0);
  clip.about.plays = 1;
  CHECK(!written(clip).gif.repeats);
  clip.about.plays = 3;
  CHECK(written(clip).gif.repeats == 2);
  clip.about.plays = 65537;
  CHECK(test::contains(test::error_of([&] { written(clip); }), "from 1 to 65536"));
}

TEST_CASE("identical frames merge, and no delay overflows", "[gif]") {
  Clip clip({4, 4}, 6, [](int x, int, int frame) { return x == frame / 3 ? pack(kWhite) : 0; });
  CHECK(written(clip).gif.frames.size() == 2);
  CHECK(written(clip).gif.duration() == 24);
  clip.fps = GENERATE(Fraction(1, 300), Fraction(1, 1000));
  const test::DecodedGif gif = written(clip).gif;
  const auto half = static_cast<int>((clip.start(3) * 100).round());
  CHECK(gif.duration() == 2 * half);
  CHECK(gif.shown_at(half - 1) == clip.images[2]);
  CHECK(gif.shown_at(half) == clip.images[3]);
}

TEST_CASE("pixels that do not change in the source do not change in the file", "[gif]") {
  const GifOptions options = GENERATE(from_range(every_way_to_reduce()));
  const bool transparent = GENERATE(false, true);
  // The square's colours change so much that it needs new tables.
  const Clip clip({80, 40}, 12, [&](int x, int y, int frame) -> Pixel {
    if (in_square(x, y, frame))
      return opaque_rgb(40 * frame + 3 * x, 7 * y - 60 * frame, x * y + 90 * frame);
    return transparent && y > 18 ? 0 : grainy(3 * x, 5 * y, 0);
  });
  CHECK(count_unsteady(clip, written(clip, options)) == 0);
}

TEST_CASE("only what changed is stored", "[gif]") {
  const Clip clip({200, 90}, 4, [](int x, int y, int frame) {
    return in_square(x, y, frame) ? pack(kWhite) : grainy(x, y, 0);
  });
  CHECK(written(clip).gif.frames[2].rect == Rect{5, 9, 25, 21});
}

TEST_CASE("a rare or late colour survives", "[gif]") {
  const int when = GENERATE(3, 19);
  const Pixel magenta = opaque_rgb(255, 0, 255);
  const Clip clip({96, 64}, 20, [&](int x, int y, int frame) {
    return frame == when && x == 50 && y == 33 ? magenta : drifting_gradient(x, y, frame);
  });
  CHECK(test::distance(written(clip).frame(when).at(50, 33), magenta) <= 2);
}

TEST_CASE("a flat background keeps its exact colour among too many others", "[gif]") {
  const Pixel background = opaque_rgb(33, 35, 49);
  const Clip clip({120, 60}, 3, [&](int x, int y, int frame) {
    return y < 30 ? background : grainy(x, y, frame);
  });
  CHECK(test::share_within(written(clip).frame(2), 0, [&](int, int) { return background; }) == 0.5);
}

TEST_CASE("a shape over a transparent background leaves no trail", "[gif]") {
  const Clip clip({80, 40}, 9, [](int x, int y, int frame) -> Pixel {
    if (frame == 4) return pack(kBlack);
    return frame != 6 && in_square(x, y, frame) ? numbered_color(x % 7) : 0;
  });
  CHECK(is_exact(clip, written(clip)));
}

TEST_CASE("the threshold and the matte decide partial transparency", "[gif]") {
  const Clip clip({256, 1}, 1, [](int x, int, int) {
    return pack({200, 0, 0, static_cast<std::uint8_t>(x)});
  });
  const Image plain = written(clip).frame(0);
  CHECK(plain.at(127, 0) == 0);
  CHECK(plain.at(128, 0) == opaque_rgb(200, 0, 0));
  const Image matted = written(clip, {.alpha_threshold = 51, .matte = kWhite}).frame(0);
  CHECK(matted.at(50, 0) == 0);
  CHECK(matted.at(51, 0) == opaque_rgb(244, 204, 204));
  CHECK(written(clip, {.alpha_threshold = 0, .matte = kWhite}).frame(0).at(0, 0) == pack(kWhite));
}

TEST_CASE("no frame shows more colours than asked for", "[gif]") {
  const int colors = GENERATE(2, 16, 100);
  const Clip clip({64, 32}, 20, [](int x, int y, int frame) {
    return frame % 7 == 3 ? numbered_color(x % 2) : drifting_gradient(x, y, x < 30 ? 9 * frame : 0);
  });
  for (const auto& frame : written(clip, {.colors = colors}).gif.frames) {
    CHECK(count_colors_in(frame.image) <= static_cast<std::size_t>(colors));
  }
}

TEST_CASE("a palette keeps its order in the one table", "[gif]") {
  const int colors = GENERATE(5, 256);
  Clip clip({40, 20}, 9, [&](int x, int y, int frame) -> Pixel {
    return x == frame ? 0 : numbered_color((x + y + 20 * frame) % colors);
  });
  for (int i = colors - 1; i >= 0; --i) clip.about.palette.push_back(unpack(numbered_color(i)));
  WrittenGif result = written(clip);
  CHECK(is_exact(clip, result));
  CHECK(std::ranges::none_of(result.gif.frames, &test::DecodedGifFrame::has_local_table));
  result.gif.global_table.resize(colors);
  CHECK(result.gif.global_table == clip.about.palette);
}

TEST_CASE("colours that the preview misses still join the global table", "[gif]") {
  const Clip clip({16, 16}, 40,
                  [](int x, int, int frame) { return numbered_color(frame + x % 2); });
  const WrittenGif result = written(clip);
  CHECK(is_exact(clip, result));
  CHECK(std::ranges::none_of(result.gif.frames, &test::DecodedGifFrame::has_local_table));
  CHECK(clip.draws == 40 + 41);  // Once each for the file, and then to compare.
}

TEST_CASE("reduced frames are enlarged into exact blocks", "[gif]") {
  Clip clip({50, 30}, 3, grainy);
  clip.about.scale = {3, 2};
  const Image image = written(clip, GENERATE(from_range(every_way_to_reduce()))).frame(2);
  CHECK(test::share_within(image, 0,
                           [&](int x, int y) { return image.at(x / 3 * 3, y / 2 * 2); }) == 1);
  CHECK(test::share_within(image, 40, [&](int x, int y) { return grainy(x / 3, y / 2, 2); }) >
        0.99);
}

TEST_CASE("by default a gradient is closer than its nearest colours are", "[gif]") {
  const Clip clip({200, 150}, 1, drifting_gradient);
  CHECK(closeness(clip, written(clip)) >
        closeness(clip, written(clip, {.dither = Dither::kNone})) + 1);
}

TEST_CASE("a lower quality is smaller and less close", "[gif]") {
  const Clip clip({128, 96}, 2, GENERATE(grainy, drifting_gradient));
  WrittenGif better = written(clip, {.quality = 100});
  CHECK(closeness(clip, better) > 44);
  for (const int quality : {75, 50, 20}) {
    const WrittenGif worse = written(clip, {.quality = quality});
    CHECK(worse.bytes.size() < better.bytes.size());
    CHECK(closeness(clip, worse) < closeness(clip, better));
    better = worse;
  }
}

TEST_CASE("a size budget is met with the least loss, which is named", "[gif]") {
  const Clip clip({40, 30}, 20, grainy);
  const WrittenGif usual = written(clip);
  const WrittenGif roomy = written(clip, {.max_size = usual.bytes.size()});
  CHECK(roomy.bytes == usual.bytes);
  CHECK(roomy.messages.empty());

  const std::size_t budget = usual.bytes.size() * 2 / 3;
  const WrittenGif tight = written(clip, {.max_size = budget});
  CHECK(tight.bytes.size() <= budget);
  CHECK(tight.bytes.size() > budget * 9 / 10);
  CHECK(tight.gif.frames.size() == 20);
  CHECK(test::contains(tight.messages, "quality"));

  const WrittenGif tiny = written(clip, {.max_size = budget / 6});
  CHECK(tiny.bytes.size() <= budget / 6);
  CHECK(tiny.gif.duration() == 80);
  CHECK(tiny.frame(0).size() == Size{40, 30});
  CHECK(test::contains(tiny.messages, "one frame in"));

  CHECK(
      test::contains(test::error_of([&] { written(clip, {.max_size = 60}); }), "raise --max-size"));
}

TEST_CASE("a GIF's bytes are the same on every machine", "[gif]") {
  const GifOptions options =
      GENERATE(GifOptions{}, GifOptions{.quality = 70}, GifOptions{.dither = Dither::kBayer});
  // Large enough by default for two strips, and both noisy and smooth.
  const Size size = options.quality || options.dither ? Size{61, 40} : Size{403, 290};
  const Clip clip(size, 3, [](int x, int y, int frame) -> Pixel {
    if (in_square(x, y, frame)) return 0;
    return frame == 0 ? grainy(x / 4 + x % 2 * 9, y / 4, 0)
                      : drifting_gradient(x / 2, y / 2, x / 40 % 2 * frame);
  });
  const Bytes expected = written(clip, options).bytes;
  test::on_every_machine([&] {
    Bytes bytes;
    write_gif(clip, options, {},
              [&](ByteSpan part) { bytes.insert(bytes.end(), part.begin(), part.end()); });
    CHECK((bytes == expected));
  });
}

}  // namespace mode13
