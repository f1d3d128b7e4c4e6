#include "params/param.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/color_text.hpp"
#include "core/text.hpp"

namespace mode13 {
namespace {

constexpr Rule kChannelRule{.min = 0, .max = 255};
constexpr Rule kSideRule{.min = 1, .max = kMaxSide};

std::string describe_range(const Rule& rule, double value) {
  if (rule.positive && value <= 0) return "more than 0";
  if (rule.min > -Rule::kLargest && rule.max < Rule::kLargest) {
    return fmt::format("from {} to {}", rule.min, rule.max);
  }
  return value < rule.min ? fmt::format("at least {}", rule.min)
                          : fmt::format("at most {}", rule.max);
}

std::optional<double> read_number(const Node& node, const Rule& rule, bool whole) {
  const char* kind = whole ? "a whole number" : "a number";
  const double* value = node.json().number();
  if (value == nullptr || (whole && *value != std::floor(*value))) {
    node.expected(kind);
  } else if (*value < rule.min || *value > rule.max || (rule.positive && *value <= 0)) {
    node.expected(fmt::format("{} {}", kind, describe_range(rule, *value)));
  } else {
    // Anything smaller would overflow whatever is divided by it.
    return rule.positive ? std::max(*value, 1 / Rule::kLargest) : *value;
  }
  return {};
}

Json typed(const char* type) { return Json::Object{{"type", type}}; }

Json number_schema(const char* type, const Rule& rule) {
  Json schema = typed(type);
  if (rule.positive) schema["exclusiveMinimum"] = 0;
  if (rule.min > -Rule::kLargest) schema["minimum"] = rule.min;
  if (rule.max < Rule::kLargest) schema["maximum"] = rule.max;
  return schema;
}

void read_plain(const Node& node, bool& value, const Rule& /*rule*/) {
  if (node.json().boolean() == nullptr) return node.expected("true or false");
  value = *node.json().boolean();
}

void read_plain(const Node& node, int& value, const Rule& rule) {
  value = static_cast<int>(read_number(node, rule, /*whole=*/true).value_or(value));
}

void read_plain(const Node& node, double& value, const Rule& rule) {
  value = read_number(node, rule, /*whole=*/false).value_or(value);
}

void read_plain(const Node& node, std::string& value, const Rule& /*rule*/) {
  if (node.json().string() == nullptr) return node.expected("a string");
  value = *node.json().string();
}

void read_plain(const Node& node, Color& value, const Rule& /*rule*/) {
  if (const std::string* text = node.json().string()) {
    const std::optional<Color> color = parse_color(*text);
    if (!color) return node.error(explain_bad_color(*text));
    value = *color;
  } else if (node.json().array() == nullptr) {
    node.expected("a colour such as \"#ff8800\", \"orange\" or [255, 136, 0]");
  } else if (read_length(node, 3, 4)) {
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    for (std::size_t i = 0; i < node.json().array()->size(); ++i) {
      channels[i] = read_number(node.item(i), kChannelRule, /*whole=*/true).value_or(0);
    }
    value = {channels[0], channels[1], channels[2], channels[3]};
  }
}

void read_plain(const Node& node, Size& value, const Rule& /*rule*/) {
  std::array sides{value.width, value.height};
  Param<decltype(sides)>::read(node, sides, kSideRule);
  node.reading().diagnostics.attempt(node.place(), [&] {
    if (node.json().array() != nullptr && std::min(sides[0], sides[1]) > 0) {
      check_picture_size("the size", sides[0], sides[1]);
    }
    value = {sides[0], sides[1]};
  });
}

void read_plain(const Node& node, InputFile& file, const Rule& /*rule*/) {
  const std::string* name = node.json().string();
  if (name == nullptr || name->empty()) return node.expected("the name of a file");
  if (name->find("://") != std::string::npos) {
    return node.error("a scene names no network address; download the file and give its path");
  }
  if (std::ranges::any_of(*name, [](unsigned char c) { return c < ' '; })) {
    return node.error(R"(a backslash in JSON starts an escape; write \\ or / in a path)");
  }
  file = {resolve(node.reading().file, *name), node.place()};
  node.reading().inputs.note(file.path);
  std::error_code code;
  if (std::filesystem::exists(file.path, code) || code) return;

  std::vector<std::string> siblings;
  const std::filesystem::path folder = file.path.parent_path() / ".";
  for (const auto& entry : std::filesystem::directory_iterator(folder, code)) {
    siblings.push_back(entry.path().filename().string());
  }
  std::ranges::sort(siblings);
  const std::string mend = suggest(file.path.filename().string(),
                                   std::vector<std::string_view>(siblings.begin(), siblings.end()));
  node.error(fmt::format("there is no file {}; {}", file.path.string(),
                         mend.ends_with('?') ? mend : "paths are relative to the scene's folder"));
}

}  // namespace

template <class T>
bool PlainParam<T>::accepts(const Json& json) {
  if constexpr (std::is_same_v<T, bool>) return json.boolean() != nullptr;
  if constexpr (std::is_arithmetic_v<T>) return json.number() != nullptr;
  if constexpr (std::is_same_v<T, Size>) return json.array() != nullptr;
  return json.string() != nullptr || (std::is_same_v<T, Color> && json.array() != nullptr);
}

template <class T>
void PlainParam<T>::read(const Node& node, T& value, const Rule& rule) {
  read_plain(node, value, rule);
}

template <class T>
Json PlainParam<T>::schema(Schema& schema, const Rule& rule) {
  if constexpr (std::is_same_v<T, bool>) return typed("boolean");
  if constexpr (std::is_same_v<T, int>) return number_schema("integer", rule);
  if constexpr (std::is_same_v<T, double>) return number_schema("number", rule);
  if constexpr (std::is_same_v<T, Size>) {
    return list_schema(number_schema("integer", kSideRule), 2, 2);
  }
  if constexpr (std::is_same_v<T, Color>) {
    return schema.ref("color", [] {
      return any_of({typed("string"), list_schema(number_schema("integer", kChannelRule), 3, 4)});
    });
  }
  return typed("string");
}

template <class T>
Json PlainParam<T>::to_json([[maybe_unused]] const T& value) {
  if constexpr (std::is_arithmetic_v<T>) return value;
  if constexpr (std::is_same_v<T, Color>) return to_string(value);
  if constexpr (std::is_same_v<T, Size>) return Json::Array{value.width, value.height};
  if constexpr (std::is_same_v<T, std::string>) return value.empty() ? Json() : Json(value);
  return {};
}

template struct PlainParam<bool>;
template struct PlainParam<int>;
template struct PlainParam<double>;
template struct PlainParam<std::string>;
template struct PlainParam<Color>;
template struct PlainParam<Size>;
template struct PlainParam<InputFile>;

std::optional<std::size_t> read_choice(const Node& node, std::span<const std::string_view> names) {
  const std::string* word = node.json().string();
  if (word == nullptr) {
    node.expected(list_with_or(names));
    return {};
  }
  const auto found = std::ranges::find(names, *word);
  if (found != names.end()) return found - names.begin();
  node.error(fmt::format("unknown value \"{}\"; {}", *word, suggest(*word, names)));
  return {};
}

Json choice_schema(std::span<const std::string_view> names) {
  return Json::Object{{"enum", Json::Array(names.begin(), names.end())}};
}

bool read_length(const Node& node, std::size_t min, std::size_t max) {
  const Json::Array* items = node.json().array();
  if (items != nullptr && items->size() >= min && items->size() <= max) return true;
  if (max == kAnyLength) {
    node.expected(min == 0 ? "a list" : fmt::format("a list of at least {}", min));
  } else {
    node.expected(
        fmt::format(fmt::runtime(min == max ? "a list of {}" : "a list of {} or {}"), min, max));
  }
  return false;
}

Json list_schema(Json items, std::size_t min, std::size_t max) {
  Json schema = Json::Object{{"type", "array"}, {"items", std::move(items)}};
  if (min > 0) schema["minItems"] = min;
  if (max != kAnyLength) schema["maxItems"] = max;
  return schema;
}

Json any_of(Json::Array choices) { return Json::Object{{"anyOf", std::move(choices)}}; }

}  // namespace mode13
