#include "scene_flags.hpp"

#include <fmt/format.h>

#include "codec/model/read_model.hpp"
#include "core/text.hpp"
#include "scene/scene_data.hpp"
#include "scene/turntable.hpp"

namespace mode13::cli {
namespace {

constexpr std::size_t kMaxVariants = 10'000;

Override split_assignment(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw Error(fmt::format("expected KEY=VALUE such as effect.roll=30, not \"{}\"", text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

/// Splits at the commas that are outside brackets and quotes.
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  bool quoted = false;
  char before = 0;
  for (const char c : text) {
    if (c == '"' && before != '\\') quoted = !quoted;
    if (!quoted && (c == '[' || c == '{')) ++depth;
    if (!quoted && (c == ']' || c == '}')) --depth;
    if (c == ',' && depth == 0 && !quoted) {
      values.emplace_back();
    } else {
      values.back() += c;
    }
    before = c;
  }
  for (std::string& value : values) {
    value = std::string(trim(value));
    if (value.empty()) throw Error("a value is empty; write KEY=a,b,c");
  }
  return values;
}

/// `640x360` as a JSON list; anything else as it is.
std::string pair_to_json(const std::string& text) {
  const std::string lower = to_lower(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2 || !parse_integer(sides[0]) || !parse_integer(sides[1])) return text;
  return fmt::format("[{}, {}]", *parse_integer(sides[0]), *parse_integer(sides[1]));
}

}  // namespace

void SceneFlags::declare(Options& options) {
  const auto short_for = [this](const char* key) {
    return [this, key](const std::string& value) { set(key, pair_to_json(value)); };
  };
  options.add("--set", "KEY=VALUE", "Override a key: effect.roll=30. VALUE is JSON, else a string",
              [this](const std::string& text) { overrides_.push_back(split_assignment(text)); });
  options.add("--size", "WxH", "The pixels drawn", short_for("size"));
  options.add("--frames", "N", "The frames written", short_for("frames"));
  options.add("--fps", "RATE", "Frames a second", [this](const std::string& rate) {
    set("fps", fmt::format("{}", parse_frame_rate(rate).value()));
  });
  options.add("--scale", "N|XxY", "Whole-number enlargement", short_for("scale"));
  options.add("--palette", "NAME|FILE", "Reduce to a built-in palette, or that of a file",
              [this](const std::string& value) {
                // A path typed in a shell is relative to the working folder, not to the scene.
                std::error_code ignored;
                const bool is_here = std::filesystem::is_regular_file(value, ignored) &&
                                     std::filesystem::path(value).has_extension();
                set("palette", is_here ? std::filesystem::absolute(value).string() : value);
              });
  const std::vector<std::string> axes{"x", "y", "z", "-x", "-y", "-z"};
  options.choice("--up", "A model file's upward axis, where its format does not say", axes,
                 [this, axes](int index) { up_ = axes[index]; });
}

void SceneFlags::declare_sweep(Options& options) {
  options.add("--sweep", "KEY=A,B,C", "One variant for each value; several sweeps combine",
              [this](const std::string& text) {
                const Override sweep = split_assignment(text);
                sweeps_.push_back({sweep.key, split_values(sweep.value)});
              });
}

void SceneFlags::set(std::string key, std::string value) {
  overrides_.push_back({std::move(key), std::move(value)});
}

std::vector<Variant> SceneFlags::variants() const {
  std::vector<Variant> variants(1);
  for (const Sweep& sweep : sweeps_) {
    if (variants.size() * sweep.values.size() > kMaxVariants) {
      throw Error(fmt::format("--sweep: too many combinations; the limit is {}", kMaxVariants));
    }
    std::vector<Variant> combined;
    for (const Variant& earlier : variants) {
      for (const std::string& value : sweep.values) {
        Variant& variant = combined.emplace_back(earlier);
        variant.tag += (variant.tag.empty() ? "" : "_") + value;
        variant.overrides.push_back({sweep.key, value});
      }
    }
    variants = std::move(combined);
  }
  return variants;
}

Scene SceneFlags::load(const std::filesystem::path& file, const Variant& variant, Inputs& inputs,
                       SharedFraming* framing) const {
  inputs.note(file);
  SceneSource source{is_model_file(file) ? turntable_scene(file, up_) : inputs.read_text(file),
                     file, overrides_};
  source.overrides.insert(source.overrides.end(), variant.overrides.begin(),
                          variant.overrides.end());
  return load_scene(std::move(source), inputs, framing);
}

Scene SceneFlags::load(const std::filesystem::path& file, const Variant& variant) const {
  Inputs inputs;
  return load(file, variant, inputs);
}

}  // namespace mode13::cli
