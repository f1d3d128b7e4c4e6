#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "params/node.hpp"

namespace mode13 {

/// What a parameter may be. A list's or vector's bounds on numbers hold for each number in it.
struct Rule {
  static constexpr double kLargest = 1e9;

  bool required = false;
  double min = -kLargest;
  double max = kLargest;
  bool positive = false;  ///< More than 0.
  std::size_t min_items = 0;
  bool uniform = false;            ///< One number may stand for every component of a vector.
  std::string_view when_left_out;  ///< The default in words, where it is not a plain value.
};

/// The named definitions of the JSON Schema being written.
class Schema {
 public:
  /// A reference to the definition `name`, which `define` makes the first time.
  Json ref(std::string_view name, const std::function<Json()>& define);
  static Json ref(std::string_view name);

  const Json& definitions() const { return definitions_; }

 private:
  Json definitions_;
};

/// How a type is read and documented. params/param.hpp has the common ones. Each has:
///
///     static bool accepts(const Json&);  // Is it this kind of value? Chooses within a variant.
///     static void read(const Node&, T&, const Rule&);
///     static Json schema(Schema&, const Rule&);
///     static Json to_json(const T&);     // Optional: shows defaults.
template <class T>
struct Param;

/// What a `describe(Fields&)` member declares its keys to: once, for reading and for the schema.
class Fields {
 public:
  /// Reads an object. Keys that `describe` does not declare are errors.
  static void read(const Node& node, const std::function<void(Fields&)>& describe);
  static Json schema(Schema& schema, const std::function<void(Fields&)>& describe);

  /// Declares a key. What `value` holds now is its default.
  template <class T>
  void add(std::string_view key, T& value, std::string_view doc, const Rule& rule = {}) {
    if (schema_ != nullptr) {
      Json fallback;
      if constexpr (requires { Param<T>::to_json(value); }) fallback = Param<T>::to_json(value);
      declare(key, Param<T>::schema(*schema_, rule), std::move(fallback), doc, rule);
    } else if (const std::optional<Node> node = take(key, rule)) {
      Param<T>::read(*node, value, rule);
    }
  }

  /// Declares a key that always has this value, by which the caller chose the object's kind.
  void tag(std::string_view key, std::string_view value);

  /// The object being read; null while writing the schema.
  const Node* node() const { return node_; }

  /// Whether the object being read has been faultless so far. Files can be loaded if it has.
  bool sound() const;
  bool has(std::string_view key) const;

  /// Where `key` is, or the object itself if the key is left out.
  Place place(std::string_view key = {}) const;

  /// Reports `message` at `key` unless `holds`. Skipped unless `sound`, to avoid knock-on errors.
  void check(bool holds, std::string_view key, std::string_view message) const;
  void at_most_one(std::initializer_list<std::string_view> keys) const;

 private:
  Fields() = default;
  void declare(std::string_view key, Json type, Json fallback, std::string_view doc,
               const Rule& rule);
  std::optional<Node> take(std::string_view key, const Rule& rule);
  std::optional<Node> find(std::string_view key) const;
  void report_unknown_and_missing() const;

  const Node* node_ = nullptr;
  int errors_before_ = 0;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> missing_;

  Schema* schema_ = nullptr;
  Json properties_;
  Json::Array required_;
};

}  // namespace mode13
