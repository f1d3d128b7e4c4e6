#pragma once

#include <array>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include "mode13/color.hpp"
#include "mode13/image.hpp"
#include "params/fields.hpp"

// The types that a parameter can have, apart from animated values and textures.
namespace mode13 {

using Vec2 = std::array<double, 2>;
using Vec3 = std::array<double, 3>;
using Vec4 = std::array<double, 4>;

/// A value that remembers its place, for faults that show only when the effect is built.
template <class T>
struct Located {
  T value{};
  Place place;
};

/// An object whose keys the user chooses, in the order written.
template <class T>
struct Named : std::vector<std::pair<std::string, T>> {};

/// The path of a file that exists, resolved against the scene's folder.
struct InputFile {
  std::filesystem::path path;
  Place place;
};

/// Declares the members of a `Param` that a source file defines.
template <class T>
struct PlainParam {
  static bool accepts(const Json& json);
  static void read(const Node& node, T& value, const Rule& rule);
  static Json schema(Schema& schema, const Rule& rule);
  static Json to_json(const T& value);
};

template <class T>
concept Plain = std::is_same_v<T, bool> || std::is_same_v<T, int> || std::is_same_v<T, double> ||
    std::is_same_v<T, std::string> || std::is_same_v<T, Color> || std::is_same_v<T, Size> ||
    std::is_same_v<T, InputFile>;

template <Plain T>
struct Param<T> : PlainParam<T> {};

/// The index of the node's string among `names`; else an error with a suggestion.
std::optional<std::size_t> read_choice(const Node& node, std::span<const std::string_view> names);
Json choice_schema(std::span<const std::string_view> names);

/// Whether the node is a list of that length; else an error.
bool read_length(const Node& node, std::size_t min, std::size_t max);
Json list_schema(Json items, std::size_t min, std::size_t max);
Json any_of(Json::Array choices);

inline constexpr std::size_t kAnyLength = -1;

/// An enum is spelt by a function beside it that gives its names in order:
///
///     constexpr auto names_of(Fit) { return names("contain", "cover"); }
template <class... Words>
constexpr auto names(Words... words) {
  return std::array<std::string_view, sizeof...(words)>{words...};
}

template <class T>
concept Choice = std::is_enum_v<T>;

template <Choice T>
struct Param<T> {
  static bool accepts(const Json& json) { return json.string() != nullptr; }
  static void read(const Node& node, T& value, const Rule& /*rule*/) {
    if (const auto index = read_choice(node, names_of(value))) value = static_cast<T>(*index);
  }
  static Json schema(Schema& /*schema*/, const Rule& /*rule*/) {
    return choice_schema(names_of(T{}));
  }
  static Json to_json(T value) { return names_of(value)[static_cast<std::size_t>(value)]; }
};

/// An object: a struct with `describe(Fields&)` and a `kName` for the schema and the reference.
template <class T>
concept Described = requires(T value, Fields& fields) {
  value.describe(fields);
};

template <Described T>
struct Param<T> {
  static bool accepts(const Json& json) { return json.object() != nullptr; }
  static void read(const Node& node, T& value, const Rule& /*rule*/) {
    Fields::read(node, [&](Fields& fields) { value.describe(fields); });
  }
  static Json schema(Schema& schema, const Rule& /*rule*/) {
    return schema.ref(T::kName, [&] {
      return Fields::schema(schema, [](Fields& fields) { T{}.describe(fields); });
    });
  }
};

template <class T, std::size_t N>
struct Param<std::array<T, N>> {
  static bool accepts(const Json& json) { return json.array() != nullptr; }
  static void read(const Node& node, std::array<T, N>& values, const Rule& rule) {
    if (rule.uniform && node.json().number() != nullptr) {
      Param<T>::read(node, values[0], rule);
      return values.fill(T(values[0]));
    }
    if (!read_length(node, N, N)) return;
    for (std::size_t i = 0; i < N; ++i) Param<T>::read(node.item(i), values[i], rule);
  }
  static Json schema(Schema& schema, const Rule& rule) {
    const Json item = Param<T>::schema(schema, rule);
    return rule.uniform ? any_of({item, list_schema(item, N, N)}) : list_schema(item, N, N);
  }
  static Json to_json(const std::array<T, N>& values) {
    Json::Array items;
    for (const T& value : values) items.push_back(Param<T>::to_json(value));
    return items;
  }
};

template <class T>
struct Param<std::vector<T>> {
  static bool accepts(const Json& json) { return json.array() != nullptr; }
  static void read(const Node& node, std::vector<T>& values, const Rule& rule) {
    if (!read_length(node, rule.min_items, kAnyLength)) return;
    values.clear();
    values.resize(node.json().array()->size());
    const Rule each = item_rule(rule);
    for (std::size_t i = 0; i < values.size(); ++i) Param<T>::read(node.item(i), values[i], each);
  }
  static Json schema(Schema& schema, const Rule& rule) {
    return list_schema(Param<T>::schema(schema, item_rule(rule)), rule.min_items, kAnyLength);
  }

 private:
  static Rule item_rule(Rule rule) {
    rule.min_items = 0;
    return rule;
  }
};

template <class T>
struct Param<Named<T>> {
  static bool accepts(const Json& json) { return json.object() != nullptr; }
  static void read(const Node& node, Named<T>& values, const Rule& rule) {
    if (!accepts(node.json())) return node.expected("an object");
    for (const Json::Member& member : *node.json().object()) {
      Param<T>::read(node.member(member), values.emplace_back(member.key, T{}).second, rule);
    }
  }
  static Json schema(Schema& schema, const Rule& rule) {
    return Json::Object{{"type", "object"},
                        {"additionalProperties", Param<T>::schema(schema, rule)}};
  }
};

template <class T>
struct Param<std::optional<T>> {
  static bool accepts(const Json& json) { return Param<T>::accepts(json); }
  static void read(const Node& node, std::optional<T>& value, const Rule& rule) {
    value = T{};
    Param<T>::read(node, *value, rule);
  }
  static Json schema(Schema& schema, const Rule& rule) { return Param<T>::schema(schema, rule); }
};

template <class T>
struct Param<Located<T>> {
  static bool accepts(const Json& json) { return Param<T>::accepts(json); }
  static void read(const Node& node, Located<T>& located, const Rule& rule) {
    located.place = node.place();
    Param<T>::read(node, located.value, rule);
  }
  static Json schema(Schema& schema, const Rule& rule) { return Param<T>::schema(schema, rule); }
  static Json to_json(const Located<T>& located) {
    if constexpr (requires { Param<T>::to_json(located.value); }) {
      return Param<T>::to_json(located.value);
    }
    return {};
  }
};

/// The first alternative that accepts the value reads it. If none does, the first reports it.
template <class First, class... Others>
struct Param<std::variant<First, Others...>> {
  using Variant = std::variant<First, Others...>;

  static bool accepts(const Json& json) {
    return (Param<First>::accepts(json) || ... || Param<Others>::accepts(json));
  }
  static void read(const Node& node, Variant& value, const Rule& rule) {
    if (Param<First>::accepts(node.json()) || !(try_read<Others>(node, value, rule) || ...)) {
      Param<First>::read(node, std::get<First>(value = First{}), rule);
    }
  }
  static Json schema(Schema& schema, const Rule& rule) {
    return any_of({Param<First>::schema(schema, rule), Param<Others>::schema(schema, rule)...});
  }

 private:
  template <class T>
  static bool try_read(const Node& node, Variant& value, const Rule& rule) {
    if (!Param<T>::accepts(node.json())) return false;
    Param<T>::read(node, std::get<T>(value = T{}), rule);
    return true;
  }
};

}  // namespace mode13
