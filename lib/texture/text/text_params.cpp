#include "texture/text/text_params.hpp"

#include <fmt/format.h>

#include "texture/text/unicode.hpp"

namespace mode13 {

constexpr auto names_of(Align /*align*/) { return names("left", "center", "right"); }

namespace {

constexpr std::size_t kMaxTextureTextBytes = 100'000;
constexpr std::size_t kMaxFontBytes = 200'000'000;
constexpr int kMaxFontSize = 2000;

std::string joined_lines(const TextParams& params) {
  if (const auto* whole = std::get_if<std::string>(&params.text.value)) return *whole;
  std::string text;
  for (const std::string& line : std::get<1>(params.text.value)) text += line + '\n';
  return text;
}

std::unique_ptr<Font> open_font(const TextParams& params, Inputs& inputs) {
  if (!params.font) return make_pixel_font();
  const std::filesystem::path& path = params.font->path;
  return make_truetype_font(inputs.read(path, kMaxFontBytes), path, params.font_size);
}

/// The size of the texture, and where the enlarged lettering lies in it.
std::pair<Size, Rect> frame_lettering(const TextParams& params, const Lettering& lettering) {
  const std::int64_t width = std::int64_t{lettering.size().width} * params.scale;
  const std::int64_t height = std::int64_t{lettering.size().height} * params.scale;
  const int margin = params.padding * params.scale;
  check_picture_size("the text", width + 2 * margin, height + 2 * margin);
  Rect place{margin, margin, static_cast<int>(width), static_cast<int>(height)};
  const Size needed{place.width + 2 * margin, place.height + 2 * margin};
  if (!params.size) return {needed, place};

  const Size size = params.size->value;
  if (size.width < needed.width || size.height < needed.height) {
    throw Error(params.size->place,
                fmt::format("the text and its padding need {}x{}", needed.width, needed.height));
  }
  place.x += indent(params.style.align, size.width - needed.width);
  // The capitals are centred, so that labels of one size share a baseline.
  const int spare = size.height - needed.height;
  place.y += std::clamp((spare + lettering.sag() * params.scale) / 2, 0, spare);
  return {size, place};
}

}  // namespace

void TextParams::describe(Fields& fields) {
  fields.add("text", text, "The words: a string, in which `\\n` starts a line, or a list of lines.",
             {.required = true});
  fields.add("font", font, "A TrueType or OpenType file.",
             {.when_left_out = "the built-in pixel font, whose capitals are 7 texels high"});
  fields.add("font_size", font_size, "The em of `font`, in texels.",
             {.min = 1, .max = kMaxFontSize});
  fields.add("smooth", smooth, "Whether the edges of `font` are antialiased.");
  fields.add("align", style.align, "How lines sit beside each other, and within `size`.");
  fields.add("letter_spacing", style.letter_spacing, "Texels added between letters.",
             {.min = -kMaxFontSize, .max = kMaxFontSize});
  fields.add("line_spacing", style.line_spacing, "Texels added between lines.",
             {.min = -kMaxFontSize, .max = kMaxFontSize});
  fields.add("padding", padding, "Texels of paper on every side.", {.min = 0, .max = kMaxSide});
  fields.add("scale", scale, "Enlarges letters, spacing and padding by a whole number.",
             {.min = 1, .max = 1000});
  fields.add("size", size, "In texels. The text sits halfway down.",
             {.when_left_out = "just enough for the text"});
  fields.check(font || !fields.has("font_size"), "font_size",
               R"(this needs a "font"; enlarge the built-in one with "scale")");
}

Levels TextParams::draw(Inputs& inputs) const {
  const std::string words = joined_lines(*this);
  if (words.size() > kMaxTextureTextBytes) {
    throw Error(text.place, fmt::format("the limit is {} bytes of text", kMaxTextureTextBytes));
  }
  const std::unique_ptr<Font> face = open_font(*this, inputs);
  const Lettering lettering(*face, decode_lines(words, text.place), style, text.place);
  const auto [whole, place] = frame_lettering(*this, lettering);

  const Coverage coverage = lettering.draw();
  Levels levels(whole, 0);
  for (int y = 0; y < place.height; ++y) {
    for (int x = 0; x < place.width; ++x) {
      const int ink = coverage.at(x / scale, y / scale);
      const int mostly = ink >= 128 ? 1 : 0;
      levels.at(place.x + x, place.y + y) = smooth ? ink + mostly : mostly * kLevelStep;
    }
  }
  return levels;
}

}  // namespace mode13
