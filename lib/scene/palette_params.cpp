#include "scene/palette_params.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "color/builtin_palettes.hpp"
#include "color/nearest.hpp"
#include "color/palette_file.hpp"
#include "core/text.hpp"

namespace mode13 {
namespace {

using ColorList = std::variant<NamedPalette, std::vector<Color>>;

template <class Variant>
std::vector<Color> listed_colors(const Variant& list) {
  if (const auto* named = std::get_if<NamedPalette>(&list)) return named->colors;
  return std::get<std::vector<Color>>(list);
}

bool is_solid(Color color) { return color.a == 255; }

void check_colors(const Fields& fields, std::string_view key, const PaletteParams& palette) {
  const auto count = std::ssize(palette.colors) + palette.automatic;
  fields.check(count <= kMaxPaletteColors, key,
               fmt::format("a palette has at most 256 colours, and this has {}", count));
  fields.check(palette.automatic > 0 || std::ranges::any_of(palette.colors, is_solid), key,
               "a palette needs at least one opaque colour");
  fields.check(std::ranges::all_of(palette.colors, [](Color c) { return c.a == 0 || is_solid(c); }),
               key, "a palette's colours are opaque or `transparent`, nothing between");
}

}  // namespace

void Param<NamedPalette>::read(const Node& node, NamedPalette& palette, const Rule& rule) {
  if (!accepts(node.json())) return node.expected("a palette's name, a file or a list of colours");
  const std::string& name = *node.json().string();
  if (name.find('.') == std::string::npos) {
    palette.colors = builtin_palette(to_lower(name));
    if (palette.colors.empty()) {
      node.error("no built-in palette has this name; " + suggest(name, builtin_palette_names()));
    }
    return;
  }
  Reading& reading = node.reading();
  const int errors = reading.diagnostics.error_count();
  InputFile file;
  Param<InputFile>::read(node, file, rule);
  if (reading.diagnostics.error_count() > errors) return;
  reading.diagnostics.attempt(node.place(), [&] {
    palette.colors = parse_palette(reading.inputs.read(file.path, kMaxTextBytes), file.path);
  });
}

Json Param<NamedPalette>::schema(Schema& schema, const Rule& rule) {
  return any_of({choice_schema(builtin_palette_names()), Param<InputFile>::schema(schema, rule)});
}

void PaletteRamp::describe(Fields& fields) {
  fields.add("from", from, "The first colour.");
  fields.add("through", through, "Colours to pass on the way, evenly spaced.");
  fields.add("to", to, "The last colour.");
  fields.add("steps", steps, "How many colours, both ends included.",
             {.min = 2, .max = kMaxPaletteColors});
}

void PaletteRamp::append_to(std::vector<Color>& colors) const {
  std::vector<Color> stops{from};
  stops.insert(stops.end(), through.begin(), through.end());
  stops.push_back(to);
  const std::int64_t legs = std::ssize(stops) - 1;
  const int span = steps - 1;
  for (int step = 0; step < steps; ++step) {
    const std::int64_t leg = std::min(step * legs / span, legs - 1);
    const std::int64_t along = step * legs - leg * span;
    const auto blend = [&](std::uint8_t Color::*channel) {
      const std::int64_t sum =
          stops[leg].*channel * (span - along) + stops[leg + 1].*channel * along;
      return static_cast<std::uint8_t>((sum + span / 2) / span);
    };
    colors.push_back({blend(&Color::r), blend(&Color::g), blend(&Color::b), blend(&Color::a)});
  }
}

void PaletteCycle::describe(Fields& fields) {
  fields.add("first", first, "The first entry that moves, counted from 0.", {.min = 0, .max = 255});
  fields.add("last", last, "The last entry that moves.",
             {.min = 0, .max = 255, .when_left_out = "the palette's last"});
  fields.add("cycles", cycles,
             "How often the colours go round as t goes from 0 to 1. They move to later entries, or "
             "to earlier ones if it is negative.",
             {.min = -10000, .max = 10000});
  if (fields.node() != nullptr) place = fields.place();
}

void PaletteParams::describe(Fields& fields) {
  std::optional<ColorList> list;
  std::vector<PaletteRamp> ramps;
  std::optional<int> chosen;
  std::optional<std::variant<PaletteCycle, std::vector<PaletteCycle>>> cycle;
  fields.add("colors", list, "The first entries: a built-in name, a file or a list of colours.");
  fields.add("ramps", ramps, "Gradients, whose colours come next.");
  fields.add("auto", chosen, "How many colours to choose for the whole animation. They come last.",
             {.min = 1, .max = kMaxPaletteColors});
  fields.add("bits", bits, "The bits that each channel keeps; VGA has 6.", {.min = 1, .max = 8});
  fields.add("cycle", cycle, "Rotates a range of entries, or several, after dithering.");
  if (!fields.sound()) return;

  if (list) colors = listed_colors(*list);
  for (const PaletteRamp& ramp : ramps) {
    if (colors.size() <= kMaxPaletteColors) ramp.append_to(colors);
  }
  automatic = chosen.value_or(0);
  fields.check(list || chosen || !ramps.empty(), {},
               R"(a palette needs "colors", "ramps" or "auto")");
  check_colors(fields, {}, *this);

  if (cycle) {
    const auto* one = std::get_if<PaletteCycle>(&*cycle);
    cycles = one != nullptr ? std::vector{*one} : std::get<std::vector<PaletteCycle>>(*cycle);
  }
  const auto count = static_cast<int>(colors.size()) + automatic;
  for (const PaletteCycle& range : cycles) {
    const int last = range.last.value_or(count - 1);
    if (!fields.sound() || (range.first <= last && last < count)) continue;
    fields.node()->reading().diagnostics.error(
        range.place,
        fmt::format(R"(expected "first" and then "last" among the entries 0 to {})", count - 1));
  }
}

void describe_palette(Fields& fields, std::optional<PaletteParams>& palette) {
  std::optional<std::variant<NamedPalette, std::vector<Color>, PaletteParams>> written;
  fields.add("palette", written,
             "The only colours that frames may have: a built-in name, a .gpl, .pal or .hex file, a "
             "picture, a list of colours or an object.");
  if (!written) return;
  if (const auto* object = std::get_if<PaletteParams>(&*written)) {
    palette = *object;
    return;
  }
  palette = PaletteParams{listed_colors(*written)};
  check_colors(fields, "palette", *palette);
}

}  // namespace mode13
