#include "color/builtin_palettes.hpp"

#include <algorithm>
#include <array>

namespace mode13 {
namespace {

/// Repeats a level's bits down the byte, as video hardware does.
std::uint8_t widen_level(int level, int bits) {
  int value = 0;
  for (int shift = 8 - bits; shift > -bits; shift -= bits) {
    value |= shift >= 0 ? level << shift : level >> -shift;
  }
  return static_cast<std::uint8_t>(value);
}

std::vector<Color> from_hex(std::initializer_list<std::uint32_t> values) {
  std::vector<Color> colors(values.size());
  std::ranges::transform(values, colors.begin(), rgb);
  return colors;
}

std::vector<Color> ega_colors() {
  return from_hex({0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
                   0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff});
}

/// What mode 13h starts with: the EGA colours, 16 greys, nine wheels of 24 hues, and 8 blacks.
std::vector<Color> vga_colors() {
  std::vector<Color> colors = ega_colors();
  const auto add = [&](int r, int g, int b) {
    colors.push_back({widen_level(r, 6), widen_level(g, 6), widen_level(b, 6), 255});
  };
  for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63}) {
    add(grey, grey, grey);
  }
  // The five levels of each wheel: three brightnesses, each at three saturations.
  constexpr std::array<std::array<int, 5>, 9> kWheels{{{0, 16, 31, 47, 63},
                                                       {31, 39, 47, 55, 63},
                                                       {45, 49, 54, 58, 63},
                                                       {0, 7, 14, 21, 28},
                                                       {14, 17, 21, 24, 28},
                                                       {20, 22, 24, 26, 28},
                                                       {0, 4, 8, 12, 16},
                                                       {8, 10, 12, 14, 16},
                                                       {11, 12, 13, 15, 16}}};
  for (const auto& levels : kWheels) {
    // Round the wheel from blue, red rises for 4 steps, stays for 8, falls for 4 and rests for 8.
    const auto level = [&](int hue) {
      return levels[std::clamp(std::min(hue % 24, 16 - hue % 24), 0, 4)];
    };
    for (int hue = 0; hue < 24; ++hue) add(level(hue), level(hue + 16), level(hue + 8));
  }
  colors.resize(256, kBlack);
  return colors;
}

std::vector<Color> sixteen_greys() {
  std::vector<Color> colors;
  colors.reserve(16);
  for (std::uint32_t level = 0; level < 16; ++level) colors.push_back(rgb(level * 0x111111));
  return colors;
}

}  // namespace

std::span<const std::string_view> builtin_palette_names() {
  static constexpr std::array<std::string_view, 7> kNames{"vga",     "ega",    "cga", "gray16",
                                                          "gameboy", "pico-8", "c64"};
  return kNames;
}

std::vector<Color> builtin_palette(std::string_view name) {
  if (name == "vga") return vga_colors();
  if (name == "ega") return ega_colors();
  if (name == "cga") return from_hex({0x000000, 0x55ffff, 0xff55ff, 0xffffff});
  if (name == "gray16") return sixteen_greys();
  if (name == "gameboy") return from_hex({0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f});
  if (name == "pico-8") {
    return from_hex({0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
                     0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8,
                     0xffccaa});
  }
  if (name == "c64") {  // As Philip Timmermann measured them.
    return from_hex({0x000000, 0xffffff, 0x68372b, 0x70a4b2, 0x6f3d86, 0x588d43, 0x352879, 0xb8c76f,
                     0x6f4f25, 0x433900, 0x9a6759, 0x444444, 0x6c6c6c, 0x9ad284, 0x6c5eb5,
                     0x959595});
  }
  return {};
}

Color with_channel_bits(Color color, int bits) {
  const auto reduce = [bits](int value) {
    return widen_level((value * ((1 << bits) - 1) + 127) / 255, bits);
  };
  return {reduce(color.r), reduce(color.g), reduce(color.b), color.a};
}

}  // namespace mode13
