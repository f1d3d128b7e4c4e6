#include "output_flags.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "core/color_text.hpp"
#include "core/text.hpp"

namespace mode13::cli {
namespace {

std::uint64_t parse_byte_count(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, double>, 10> kUnits{{{"", 1},
                                                                        {"b", 1},
                                                                        {"k", 1e3},
                                                                        {"kb", 1e3},
                                                                        {"m", 1e6},
                                                                        {"mb", 1e6},
                                                                        {"g", 1e9},
                                                                        {"gb", 1e9},
                                                                        {"kib", 1 << 10},
                                                                        {"mib", 1 << 20}}};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);  // The program never sets a locale.
  for (const auto& [unit, bytes] : kUnits) {
    if (to_lower(trim(end)) == unit && number * bytes >= 1 && number < 1e9) {
      return static_cast<std::uint64_t>(number * bytes + 1e-6);
    }
  }
  throw Error(fmt::format("expected a size such as 256KB or 1.5MB, not \"{}\"", text));
}

int parse_plays(const std::string& text) {
  constexpr int kMaxPlays = 65536;  // A GIF counts its repeats in 16 bits.
  const int plays = parse_integer(text).value_or(0);
  if (plays >= 1 && plays <= kMaxPlays) return plays;
  if (text == "forever") return kForever;
  throw Error(fmt::format(R"(expected "forever" or 1 to {}, not "{}")", kMaxPlays, text));
}

}  // namespace

void declare_format_flag(Options& options, OutputOptions& output) {
  options.choice("--format", "The format, where the output's name does not say",
                 {"png", "jpg", "bmp", "tga", "gif", "apng", "rgba", "y4m"},
                 [&](int index) { output.format = static_cast<Format>(index); });
}

void declare_target(Options& options, std::string& target, OutputOptions& output) {
  Option& option = options.text(
      "-o,--output", "OUT",
      "clip.gif, clip.apng, still.png, frames/, frames/%04d.png, or - for standard output", target);
  option.required = true;
  declare_format_flag(options, output);
}

void declare_output_flags(Options& options, OutputOptions& output, SceneFlags* scene) {
  GifOptions& gif = output.gif;
  const std::vector<std::string> dithers{"auto", "none", "bayer", "blue_noise", "diffusion"};
  options.choice("--dither", "How colours are reduced: to the scene's palette, else for a GIF",
                 dithers, [&gif, scene, dithers](int index) {
                   if (index == 0) return;
                   gif.dither = static_cast<Dither>(index - 1);
                   if (scene != nullptr) scene->set("dither", dithers[index]);
                 });
  options.integer("--quality", "GIF and JPEG: closeness against size, 1 to 100", 1, 100,
                  [&](int quality) { gif.quality = quality; });
  options.integer("--colors", "GIF: the most colours in a frame", 2, 256,
                  [&](int colors) { gif.colors = colors; });
  options.add("--max-size", "SIZE", "GIF: the best file that fits, such as 256KB (256,000 bytes)",
              [&](const std::string& text) { gif.max_size = parse_byte_count(text); });
  options.add("--plays", "N|forever", "How often an animation plays",
              [&](const std::string& text) { output.plays = parse_plays(text); });
  options.integer("--alpha-threshold", "GIF: less alpha than this is transparent; 128 if left out",
                  0, 255, [&](int threshold) { gif.alpha_threshold = threshold; });
  options.add("--matte", "COLOR", "GIF, JPEG and Y4M: what shows through partial transparency",
              [&](const std::string& text) {
                gif.matte = parse_color(text);
                if (!gif.matte) throw Error(explain_bad_color(text));
              });
  options.choice("--compression", "PNG and APNG: quick, or small", {"fast", "best"},
                 [&](int index) { output.compression = static_cast<Compression>(index); });
}

}  // namespace mode13::cli
