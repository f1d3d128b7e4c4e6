#include <fmt/format.h>

#include <cmath>
#include <set>

#include "color/builtin_palettes.hpp"
#include "color/dither.hpp"
#include "color/palette_file.hpp"
#include "color/quantize.hpp"
#include "color/thresholds.hpp"
#include "core/files.hpp"
#include "core/random.hpp"
#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13 {
namespace {

std::vector<Color> palette_in(std::string_view text, const char* name) {
  return parse_palette(Bytes(text.begin(), text.end()), name);
}

std::vector<Pixel> pixels_of(const Image& image) {
  return {image.values().begin(), image.values().end()};
}

Pixel plain_nearest(const std::vector<Pixel>& palette, Pixel color) {
  return *std::ranges::min_element(palette, {},
                                   [&](Pixel entry) { return color_distance(entry, color); });
}

Image dithered_flat(const std::vector<Pixel>& palette, Dither dither, Color color) {
  Image image({64, 64}, pack(color));
  Ditherer(palette, dither).apply(image.view());
  return image;
}

Color mean_color(const Image& image) {
  std::array<std::size_t, 3> sums{};
  for (const Pixel pixel : image.values()) {
    for (int c = 0; c < 3; ++c) sums[c] += pixel >> (8 * c) & 0xff;
  }
  const auto mean = [&](int c) { return static_cast<std::uint8_t>(sums[c] / image.size().area()); };
  return {mean(0), mean(1), mean(2), 255};
}

/// Five greys from black to white, a pixel each.
Scene greys_with(std::string_view keys) {
  return Scene::parse(fmt::format(R"({{"size": [5, 1], {}, "effect": {{"type": "image", "texture":
      {{"pixels": ["abcde"], "colors": {{"a": "#000", "b": "#404040", "c": "#808080", "d": "#bfbfbf", "e": "#fff"}}}}}}}})",
                                  keys));
}

}  // namespace

TEST_CASE("the nearest colour is the first of the nearest", "[color]") {
  const std::vector<Pixel> palette = pixels_of(test::noise_image({GENERATE(1, 5, 17, 256), 1}, 1));
  Image source = test::noise_image({37, 9}, 2, false);
  source.at(0, 0) = pack(kBlack);
  Image expected = source;
  for (Pixel& pixel : expected.values())
    pixel = unpack(pixel).a < 128 ? 0 : plain_nearest(palette, pixel);
  test::on_every_machine([&] {
    const Ditherer ditherer(palette, Dither::kNone);
    for (int pass = 0; pass < 2; ++pass) {  // The second is from memory.
      Image image = source;
      ditherer.apply(image.view());
      CHECK(image == expected);
    }
  });
}

TEST_CASE("remembered colours stay right when they share slots", "[color]") {
  std::vector<Pixel> palette = pixels_of(test::noise_image({9, 1}, 3));
  palette.push_back(palette[2]);
  palette[0] = pack(kTransparent);
  std::vector<Pixel> colors = pixels_of(test::noise_image({301, 233}, 4));
  REQUIRE(colors.size() > NearestColor::kSlots);
  colors.back() = pack(kBlack);
  const std::vector<Pixel> opaque(palette.begin() + 1, palette.end());
  std::vector<std::uint8_t> expected(colors.size());
  std::ranges::transform(colors, expected.begin(), [&](Pixel color) {
    return std::ranges::find(palette, plain_nearest(opaque, color)) - palette.begin();
  });
  test::on_every_machine([&] {
    const NearestColor nearest(palette);
    for (int pass = 0; pass < 2; ++pass) {
      std::vector<std::uint8_t> indices(colors.size());
      nearest.find(colors, indices.data());
      CHECK(indices == expected);
    }
  });
}

TEST_CASE("a dither keeps a colour's mean, and leaves the palette's own colours flat", "[color]") {
  const Dither dither = GENERATE(Dither::kBayer, Dither::kBlueNoise, Dither::kDiffusion);
  std::vector<Pixel> corners;
  for (const Pixel hex : {0, 0xff, 0xff00, 0xffff, 0xff0000, 0xff00ff, 0xffff00, 0xffffff}) {
    corners.push_back(hex | kAlphaMask);
  }
  for (const Color color :
       {rgb(0x202020), rgb(0x808080), rgb(0xe0e0e0), rgb(0x4080c0), rgb(0xc03060)}) {
    CHECK(test::distance(pack(mean_color(dithered_flat(corners, dither, color))), pack(color)) <=
          16);
  }
  for (const Color grey : {rgb(0x101010), rgb(0x606060), rgb(0xf0f0f0)}) {
    const Image image = dithered_flat({pack(kWhite), pack(kBlack)}, dither, grey);
    CHECK(test::distance(pack(mean_color(image)), pack(grey)) <= 5);
  }
  const Image swatches = test::noise_image({41, 5}, 3);
  Image image = swatches;
  Ditherer(pixels_of(swatches), dither).apply(image.view());
  CHECK(image == swatches);
}

TEST_CASE("diffusion is Floyd and Steinberg's", "[color]") {
  // Neighbouring entries keep every bit of a colour in play.
  std::vector<Pixel> palette = pixels_of(test::noise_image({12, 1}, 4));
  palette.push_back(palette[0] ^ 1);
  const Size size = GENERATE(Size{1, 40}, Size{2, 3}, Size{23, 37});
  Image image = test::noise_image(size, 5);
  Image expected = image;
  Grid<std::array<int, 3>> owed({size.width + 2, size.height + 1}, {});
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Pixel target = kAlphaMask;
      for (int c = 0; c < 3; ++c) {
        const int value = static_cast<int>(image.at(x, y) >> (8 * c) & 0xff);
        target |= std::clamp(value + ((owed.at(x + 1, y)[c] + 8) >> 4), 0, 255) << (8 * c);
      }
      const Pixel chosen = expected.at(x, y) = plain_nearest(palette, target);
      for (int c = 0; c < 3; ++c) {
        const auto error =
            static_cast<int>((target >> (8 * c) & 0xff) - (chosen >> (8 * c) & 0xff));
        owed.at(x + 2, y)[c] += 7 * error;
        owed.at(x, y + 1)[c] += 3 * error;
        owed.at(x + 1, y + 1)[c] += 5 * error;
        owed.at(x + 2, y + 1)[c] += error;
      }
    }
  }
  Ditherer(palette, Dither::kDiffusion).apply(image.view());
  CHECK(image == expected);
}

TEST_CASE("dithers give the same pixels on every machine", "[color]") {
  const Dither dither = GENERATE(Dither::kBayer, Dither::kBlueNoise, Dither::kDiffusion);
  const Image source = test::noise_image({21, 150}, 6, false);
  const auto reduce = [&] {
    Image image = source;
    Ditherer(pixels_of(test::noise_image({11, 1}, 7)), dither).apply(image.view());
    return image;
  };
  const Image expected = reduce();
  test::on_every_machine([&] { CHECK(reduce() == expected); });
}

TEST_CASE("blue noise has every threshold evenly, and no clumps", "[color]") {
  const ThresholdTile& tile = blue_noise_thresholds();
  std::array<int, 256> counts{};
  double variance = 0;
  for (int y = 0; y < kThresholdSide; ++y) {
    for (int x = 0; x < kThresholdSide; ++x) {
      ++counts[tile[y][x]];
      double mean = 0;
      for (int i = 0; i < 16; ++i) mean += tile[(y + i / 4) % 64][(x + i % 4) % 64] / 16.0;
      variance += std::pow(mean - 127.5, 2) / (64 * 64);
    }
  }
  CHECK(std::ranges::count(counts, 16) == 256);
  CHECK(variance < 341 / 4.0);  // White noise has 341.
}

TEST_CASE("a fitted palette holds few colours exactly, and many closely", "[color]") {
  const std::vector<Pixel> few = pixels_of(test::noise_image({40, 1}, 8));
  const std::vector<Pixel> fitted = fit_palette({few, {}}, 40);
  CHECK(std::set(fitted.begin(), fitted.end()) == std::set(few.begin(), few.end()));

  // A lattice of 64 colours has a mean squared distance of 1024.
  const ColorSample many{pixels_of(test::noise_image({64, 64}, 9)), {}};
  CHECK(palette_error(NearestColor(fit_palette(many, 64)), many).mean < 1060);
}

TEST_CASE("the built-in palettes have their well-known entries", "[color]") {
  const std::vector<Color> vga = builtin_palette("vga");
  REQUIRE(vga.size() == 256);
  CHECK(vga[6] == rgb(0xaa5500));
  CHECK(vga[17] == rgb(0x141414));
  CHECK(vga[33] == rgb(0x4100ff));
  CHECK(vga[40] == rgb(0xff0000));
  CHECK(vga[44] == rgb(0xffff00));
  CHECK(vga[55] == rgb(0x0041ff));
  CHECK(vga[247] == rgb(0x2c3041));
  for (const std::string_view name : builtin_palette_names())
    CHECK(builtin_palette(name).size() >= 4);
}

TEST_CASE("palette files are read as editors save them", "[color]") {
  const std::vector<Color> expected{rgb(0xff8000), rgb(0x0000ff)};
  CHECK(palette_in("\xef\xbb\xbfGIMP Palette\r\nName: é\r\nColumns: 0\r\n#\r\n255 128   0\tA: "
                   "b\r\n\r\n0 0 255",
                   "a.GPL") == expected);
  CHECK(palette_in("GIMP Palette\nChannels: RGBA\n255 128 0 255 a\n0 0 255 255 b\n", "a.gpl") ==
        expected);
  CHECK(palette_in("JASC-PAL\r0100\r2\r255 128 0\r 0 0 255 \r", "a.pal") == expected);
  CHECK(palette_in("; mine\n# two\n#FF8000 ; orange\n\n0x0000ff\n", "a.hex") == expected);
}

TEST_CASE("a bad palette file is refused at its line", "[color]") {
  const auto error = [](std::string_view text, const char* name) {
    return test::error_of([&] { palette_in(text, name); });
  };
  CHECK(test::contains(error("GIMP Palette\n1 2 3\n1 2 256\n", "a.gpl"), "a.gpl:3"));
  CHECK(test::contains(error("GIMP Palette\n1 2\n", "a.gpl"), "a.gpl:2"));
  CHECK(test::contains(error("GIMP Palette\n1 2 3.5\n", "a.gpl"), "a.gpl:2"));
  CHECK(
      test::contains(error("JASC-PAL\n0100\n3\n1 2 3\n", "a.pal"), "promises 3 colours and has 1"));
  CHECK(test::contains(error("RIFF....PAL data", "a.pal"), "binary"));
  CHECK(test::contains(error("ff8000\n00f", "a.hex"), "a.hex:2"));
  CHECK(test::contains(error("ff8000 0000ff", "a.hex"), "a.hex:1"));
  CHECK(test::contains(error("", "a.hex"), "no colours"));
  std::string many;
  for (int i = 0; i < 257; ++i) many += fmt::format("{:06x}\n", i);
  CHECK(test::contains(error(many, "a.hex"), "at most 256"));
}

TEST_CASE("other people's palettes load", "[color]") {
  const auto folder = test::corpus("palettes");
  if (!folder) return;
  const auto load = [&](const char* name) {
    return parse_palette(read_file(*folder / name), name);
  };
  std::vector<Color> pico = load("pico-8.gpl");
  CHECK(pico.size() == 32);  // With the hidden half.
  pico.resize(16);
  CHECK(pico == builtin_palette("pico-8"));
  CHECK(load("game-boy.gpl").size() == 8);
  CHECK(load("pyxel_palette.png") == load("pyxel.gpl"));
  CHECK(load("ld32.pal").size() == 256);
  CHECK(load("ld32.png").size() > 1);
  CHECK(load("desolate-guest.hex")[1] == rgb(0x131013));
}

TEST_CASE("a scene's palette takes every form", "[color]") {
  const auto palette = [](std::string_view value) {
    return greys_with(fmt::format(R"("palette": {})", value)).info().palette;
  };
  CHECK(palette(R"("gameboy")") == builtin_palette("gameboy"));
  CHECK(palette(R"(["red", [0, 0, 255]])") == std::vector{rgb(0xff0000), rgb(0x0000ff)});
  CHECK(palette(R"({"auto": 16})").size() == 5);
  CHECK(palette(R"({"colors": ["white"], "auto": 4})") ==
        std::vector{kWhite, kBlack, rgb(0x404040), rgb(0x808080), rgb(0xbfbfbf)});
  CHECK(palette(R"({"colors": ["#ff8003"], "bits": 6})") == std::vector{rgb(0xff8204)});
  CHECK(palette(R"({"ramps": [{"through": ["red"], "steps": 5}]})") ==
        std::vector{kBlack, rgb(0x800000), rgb(0xff0000), rgb(0xff8080), kWhite});
  const std::vector<Color> ramp =
      palette(R"({"ramps": [{"from": "black", "to": "cyan", "steps": 256}]})");
  for (std::uint32_t i = 0; i < 256; ++i) CHECK(ramp[i] == rgb(i * 0x101));

  const test::TempDir folder;
  const auto file = folder.write("my colours.HEX", "102030\r\n");
  const Scene scene = Scene::load(
      folder.write("s.json", R"({"palette": "my colours.HEX", "effect": {"type": "tunnel"}})"));
  CHECK(scene.frame(0).at(9, 9) == pack(rgb(0x102030)));
  CHECK(std::ranges::count(scene.info().inputs, file) == 1);
}

TEST_CASE("colour cycling moves a range of entries, and so makes a still move", "[color]") {
  const auto cycling = [](int cycles) {
    return greys_with(fmt::format(
        R"("palette": {{"ramps": [{{"steps": 5}}], "cycle": {{"first": 1, "last": 3, "cycles": {}}}}})",
        cycles));
  };
  const Scene forward = cycling(1);
  REQUIRE(forward.info().frames == 50);
  const std::vector<Pixel> still = pixels_of(forward.frame(0));
  CHECK(pixels_of(forward.frame(16)) == still);
  CHECK(pixels_of(forward.frame(17)) ==
        std::vector{still[0], still[3], still[1], still[2], still[4]});
  CHECK(cycling(-1).frame(17) == forward.frame(34));
}

TEST_CASE("an automatic palette serves the whole animation, whatever its length", "[color]") {
  const auto scene = [](const char* frames) {
    return Scene::parse(
        R"({"size": [4, 4], "playback": "once", "palette": {"auto": 2}, "effect": {"type": "image",
        "texture": {"color": {"keys": [[0, "red"], [1, "blue"]], "ease": "step"}}}})",
        "s.json", {{"frames", frames}});
  };
  CHECK(scene("9").frame(8).at(0, 0) == pack(rgb(0x0000ff)));
  CHECK(scene("9").info().palette == scene("1").info().palette);
}

TEST_CASE("a wrong palette is an error that says why", "[color]") {
  const auto [value, words] = GENERATE(table<const char*, const char*>({
      {R"("pico8")", R"(did you mean "pico-8"?)"},
      {R"("nowhere.gpl")", "nowhere.gpl"},
      {"[]", "at least one opaque"},
      {R"(["#ff000080", "red"])", "nothing between"},
      {"7", "expected a palette's name"},
      {R"({"bits": 6})", R"(needs "colors", "ramps" or "auto")"},
      {R"({"colors": "vga", "auto": 1})", "this has 257"},
      {R"({"colors": "cga", "cycle": [{"last": 4}]})", "entries 0 to 3"},
  }));
  const std::string keys = fmt::format(R"("palette": {})", value);
  CHECK(test::contains(test::error_of([&] { greys_with(keys); }), words));
}

}  // namespace mode13
