#pragma once

#include <glm/vec4.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "params/json.hpp"

namespace mode13::gltf {

/// A value in a glTF file's JSON, which may be absent. Reading it as the wrong kind throws an
/// `Error` that names it, as does reading an absent one with no fallback.
class Entry {
 public:
  Entry(const Json& root, const std::string& file) : json_(&root), near_(&root), file_(&file) {}

  explicit operator bool() const { return json_ != nullptr; }
  Entry operator[](const char* key) const;
  Entry member(std::string_view key) const;

  /// Of an array. An absent one is empty.
  std::size_t size() const;
  Entry at(std::size_t index) const;
  std::vector<Entry> items() const;

  double number() const;
  double number_or(double fallback) const { return *this ? number() : fallback; }
  std::size_t whole() const;
  std::size_t whole_or(std::size_t fallback) const { return *this ? whole() : fallback; }
  std::string_view text() const;
  std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }
  bool flag() const;  ///< False if absent.

  /// `fallback` with its first `count` components replaced.
  glm::dvec4 vector_or(std::size_t count, glm::dvec4 fallback) const;

  /// A whole number below the size of the array `list`.
  std::size_t index_into(const Entry& list) const;

  Place place() const { return {*file_, near_->line, near_->column, key_}; }
  [[noreturn]] void fail(const std::string& message) const { throw Error(place(), message); }

 private:
  Entry child(const Json* json, std::string_view name) const;
  [[noreturn]] void fail_expecting(const std::string& what) const;

  const Json* json_;
  const Json* near_;  ///< This, or the closest value above it that is present.
  const std::string* file_;
  std::string key_;
};

}  // namespace mode13::gltf
