#include "texture/sources.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "texture/patterns.hpp"
#include "texture/text/text_params.hpp"

namespace mode13 {

constexpr auto names_of(Pattern /*pattern*/) {
  return names("checker", "bricks", "grid", "stripes", "xor", "noise", "plasma", "gradient");
}
constexpr auto names_of(Direction /*direction*/) { return names("across", "down", "diagonal"); }

namespace {

/// An effect, left unread until the size of its texture is known.
struct EffectNode {
  std::optional<Node> node;
};

}  // namespace

template <>
struct Param<EffectNode> {
  static void read(const Node& node, EffectNode& effect, const Rule& /*rule*/) {
    effect.node = node;
  }
  static Json schema(Schema& /*schema*/, const Rule& /*rule*/) { return Schema::ref("effect"); }
};

namespace {

constexpr Rule kSource{.required = true};

struct FileSource {
  static constexpr std::string_view kKey = "file";
  InputFile file;

  void describe(Fields& fields) {
    fields.add(kKey, file, "PNG, JPEG, GIF, BMP or TGA. An animation plays once as t goes to 1.",
               kSource);
  }

  TextureSource load(TextureLibrary& library, Reading& reading) const {
    const std::shared_ptr<const Picture> picture = library.picture(file.path, reading.inputs);
    return {picture->frames.front().size(), picture->frames.size() > 1,
            [picture](const Moment& moment) {
              const std::vector<Fraction>& ends = picture->ends;
              const auto index =
                  picture->frames.size() == 1
                      ? 0
                      : std::upper_bound(ends.begin(), ends.end() - 1, moment.t * ends.back()) -
                            ends.begin();
              return SharedImage(picture, &picture->frames[index]);
            }};
  }
};

struct ColorSource {
  static constexpr std::string_view kKey = "color";
  Animated<Color> color;

  void describe(Fields& fields) { fields.add(kKey, color, "One colour.", kSource); }

  TextureSource load(TextureLibrary& /*library*/, Reading& /*reading*/) const {
    return paint(Levels({1, 1}, 0), {color});
  }
};

struct PixelsSource {
  static constexpr std::string_view kKey = "pixels";
  std::vector<Located<std::string>> rows;
  Named<Located<Animated<Color>>> colors;

  void describe(Fields& fields) {
    fields.add(kKey, rows, "Rows of one length, a character a texel.",
               {.required = true, .min_items = 1});
    fields.add("colors", colors, "The colour of each character.",
               {.when_left_out = "`#` is white; `.` and space are transparent"});
    fields.check(colors.size() <= kMaxLevelColors, "colors", "the limit is 256 colours");
  }

  TextureSource load(TextureLibrary& library, Reading& /*reading*/) const {
    std::map<std::string_view, int> indices;
    std::vector<Animated<Color>> stops;
    for (const auto& [character, color] : colors) {
      if (split_characters(character).size() != 1) {
        throw Error(color.place, "each key of \"colors\" must be one character");
      }
      indices[character] = static_cast<int>(stops.size());
      stops.push_back(color.value);
    }
    if (colors.empty()) {
      indices = {{".", 0}, {" ", 0}, {"#", 1}};
      stops = {kTransparent, kWhite};
    }

    const std::size_t width = split_characters(rows.front().value).size();
    check_picture_size("the drawing", static_cast<std::int64_t>(width), std::ssize(rows));
    library.reserve(width * rows.size());
    Levels levels({static_cast<int>(width), static_cast<int>(rows.size())});
    for (int y = 0; y < levels.height(); ++y) read_row(rows[y], indices, levels.row(y));
    return paint(std::move(levels), std::move(stops));
  }

  static void read_row(const Located<std::string>& row,
                       const std::map<std::string_view, int>& indices,
                       std::span<std::uint16_t> levels) {
    const std::vector<std::string_view> characters = split_characters(row.value);
    if (characters.size() != levels.size()) {
      throw Error(row.place, fmt::format("this row has {} characters and the first has {}",
                                         characters.size(), levels.size()));
    }
    for (std::size_t x = 0; x < levels.size(); ++x) {
      const auto found = indices.find(characters[x]);
      if (found == indices.end()) {
        throw Error(row.place,
                    fmt::format(R"(character {}, "{}", has no colour; add it to "colors")", x + 1,
                                characters[x]));
      }
      levels[x] = found->second * kLevelStep;
    }
  }
};

struct PatternSource {
  static constexpr std::string_view kKey = "pattern";
  PatternSpec spec;
  std::vector<Animated<Color>> colors;
  std::optional<int> seed;

  void describe(Fields& fields) {
    fields.add(kKey, spec.pattern, "A picture that tiles.", kSource);
    spec.cells = usual_cells(spec.pattern);
    colors = usual_colors(spec.pattern);
    fields.add("size", spec.size, "In texels.");
    fields.add("colors", colors,
               "Taken in turn, or blended as a ramp. The second is the mortar of `bricks` and the "
               "line of `grid`.",
               {.min_items = 2, .when_left_out = "the pattern's own"});
    fields.add("cells", spec.cells, "How many squares, bricks, stripes or blobs, across and down.",
               {.min = 1, .max = kMaxSide, .uniform = true, .when_left_out = "the pattern's own"});
    fields.add("direction", spec.direction, "Which way `stripes` and `gradient` change.");
    fields.add("line", spec.line, "Texels of mortar or grid line.", {.min = 0});
    fields.add("seed", seed, "For `noise`, `plasma` and `bricks`.",
               {.when_left_out = "the scene's"});
    fields.check(colors.size() <= kMaxLevelColors, "colors", "the limit is 256 colours");
  }

  TextureSource load(TextureLibrary& library, Reading& /*reading*/) {
    library.reserve(spec.size.area());
    spec.colors = static_cast<int>(colors.size());
    spec.seed = seed.value_or(library.seed());
    return paint(draw_pattern(spec), colors);
  }
};

struct TextSource {
  static constexpr std::string_view kKey = "text";
  TextParams text;
  Animated<Color> ink = kWhite;
  Animated<Color> paper = kTransparent;

  void describe(Fields& fields) {
    text.describe(fields);
    fields.add("ink", ink, "The colour of the letters.");
    fields.add("paper", paper, "The colour around them.");
  }

  TextureSource load(TextureLibrary& library, Reading& reading) const {
    Levels levels = text.draw(reading.inputs);
    library.reserve(levels.size().area());
    return paint(std::move(levels), {paper, ink});
  }
};

struct EffectSource {
  static constexpr std::string_view kKey = "effect";
  EffectNode effect;
  Size size{128, 128};

  void describe(Fields& fields) {
    fields.add(kKey, effect, "Drawn on the same clock, over transparency.", kSource);
    fields.add("size", size, "In texels.");
  }

  TextureSource load(TextureLibrary& library, Reading& reading) const {
    library.reserve(size.area());
    const int moving_before = reading.moving_values;
    const std::shared_ptr<const Effect> built = library.effect_builder()(*effect.node, size);
    if (!built) return {};
    return {size, reading.moving_values != moving_before || built->timing().moves,
            [built, size = size](const Moment& moment) {
              auto picture = std::make_shared<Image>(size);
              draw_effect(*built, moment, kTransparent, 1, picture->view());
              return picture;
            }};
  }
};

/// A source with the keys that all of them share.
template <class Source>
struct TextureParams {
  static inline const std::string kName = fmt::format("{}_texture", Source::kKey);
  Source source;
  Filter filter = Filter::kNearest;
  std::optional<Wrap> wrap;
  std::optional<Located<std::array<int, 4>>> crop;

  void describe(Fields& fields) {
    source.describe(fields);
    fields.add("filter", filter, "How points between texels are coloured.");
    fields.add("wrap", wrap, "What lies beyond the edges.",
               {.when_left_out = "`repeat`, but `clamp` where the picture is shown once"});
    fields.add("crop", crop, "The part to use: [x, y, width, height].",
               {.min = 0, .max = kMaxSide});
  }

  std::optional<Rect> crop_within(Size size) const {
    if (!crop) return {};
    const auto [x, y, width, height] = crop->value;
    if (width < 1 || height < 1 || x + width > size.width || y + height > size.height) {
      throw Error(crop->place, fmt::format("the crop must be at least 1x1 and lie within the {}x{} "
                                           "picture",
                                           size.width, size.height));
    }
    return Rect{x, y, width, height};
  }
};

/// `read` fills in the parameters; the source is loaded only if that finds no fault.
template <class Source>
std::optional<Texture> load_source(const Node& node, TextureLibrary& library,
                                   const std::function<void(TextureParams<Source>&)>& read) {
  Diagnostics& diagnostics = node.reading().diagnostics;
  TextureParams<Source> params;
  std::optional<Texture> texture;
  if (!diagnostics.attempt(node.place(), [&] { read(params); })) return {};
  diagnostics.attempt(node.place(), [&] {
    TextureSource source = params.source.load(library, node.reading());
    if (!source.draw) return;
    const std::optional<Rect> crop = params.crop_within(source.size);
    texture.emplace(std::move(source), params.filter, params.wrap, crop);
  });
  return texture;
}

template <class... Sources>
struct SourceKinds {
  static std::optional<Texture> read(const Node& node, TextureLibrary& library) {
    constexpr auto kKeys = names(Sources::kKey...);
    constexpr std::array kReaders{&read_object<Sources>...};
    std::vector<std::size_t> given;
    for (std::size_t i = 0; i < kKeys.size(); ++i) {
      if (node.json().find(kKeys[i]) != nullptr) given.push_back(i);
    }
    if (given.size() == 1) return kReaders[given[0]](node, library);
    if (given.size() > 1) {
      node.error(fmt::format(R"(a texture has one source, but this has "{}" and "{}")",
                             kKeys[given[0]], kKeys[given[1]]));
      return {};
    }
    for (const Json::Member& member : *node.json().object()) {
      const std::string mend = suggest(member.key, kKeys);
      if (!mend.ends_with('?')) continue;
      node.member(member).error("unknown key; " + mend);
      return {};
    }
    node.error("a texture needs a source: " + list_with_or(kKeys));
    return {};
  }

  static Json schema(Schema& schema) {
    return any_of({Json::Object{{"type", "string"}}, Param<Color>::schema(schema, {}),
                   Param<TextureParams<Sources>>::schema(schema, {})...});
  }

  template <class Source>
  static std::optional<Texture> read_object(const Node& node, TextureLibrary& library) {
    return load_source<Source>(node, library, [&](TextureParams<Source>& params) {
      Param<TextureParams<Source>>::read(node, params, {});
    });
  }
};

using AllSources =
    SourceKinds<FileSource, ColorSource, PixelsSource, PatternSource, TextSource, EffectSource>;

}  // namespace

std::optional<Texture> read_texture_source(const Node& node, TextureLibrary& library) {
  if (node.json().object() != nullptr) return AllSources::read(node, library);
  if (node.json().string() != nullptr) {
    return load_source<FileSource>(
        node, library, [&](auto& params) { Param<InputFile>::read(node, params.source.file, {}); });
  }
  if (node.json().array() != nullptr) {
    return load_source<ColorSource>(node, library, [&](auto& params) {
      Param<Animated<Color>>::read(node, params.source.color, {});
    });
  }
  node.expected("a texture: a colour, a name, a file or an object");
  return {};
}

Json texture_source_schema(Schema& schema) { return AllSources::schema(schema); }

}  // namespace mode13
