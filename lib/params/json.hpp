#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/diagnostics.hpp"

namespace mode13 {

/// A JSON value that knows where it was written. Objects keep their order.
class Json {
 public:
  struct Member;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;

  Json();
  Json(bool value);
  Json(double value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<double>(value)) {}
  Json(std::string value);
  Json(std::string_view value);
  Json(const char* value);
  Json(Array value);
  Json(Object value);
  Json(const Json&);
  Json(Json&&) noexcept;
  Json& operator=(const Json&);
  Json& operator=(Json&&) noexcept;
  ~Json();

  // Each gives null unless the value is of its kind.
  const bool* boolean() const { return std::get_if<bool>(&value_); }
  const double* number() const { return std::get_if<double>(&value_); }
  const std::string* string() const { return std::get_if<std::string>(&value_); }
  const Array* array() const { return std::get_if<Array>(&value_); }
  const Object* object() const { return std::get_if<Object>(&value_); }
  Array* array() { return std::get_if<Array>(&value_); }
  Object* object() { return std::get_if<Object>(&value_); }
  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }

  /// Null unless this is an object with that key.
  const Json* find(std::string_view key) const;

  /// The member, added if it is missing. Anything but an object first becomes an empty one.
  Json& operator[](std::string_view key);

  /// Of the value, or of its key in an object; 0 if it came from no file.
  int line = 0;
  int column = 0;

 private:
  std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

struct Json::Member {
  std::string key;
  Json value;
};

/// Accepts comments. Throws an `Error` with line and column. Repeated keys are errors too, which
/// go to `diagnostics` instead if it is given.
Json parse_json(std::string_view text, const std::string& file, Diagnostics* diagnostics = nullptr);

/// On one line, or indented by `indent` spaces a level.
std::string to_text(const Json& json, int indent = -1);

}  // namespace mode13
