#include "codec/model/gltf/entry.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace mode13::gltf {

Entry Entry::child(const Json* json, std::string_view name) const {
  Entry entry = *this;
  entry.json_ = json != nullptr && !json->is_null() ? json : nullptr;
  if (json != nullptr) entry.near_ = json;
  if (!key_.empty()) entry.key_ += '.';
  entry.key_ += name;
  return entry;
}

Entry Entry::operator[](const char* key) const { return member(key); }

Entry Entry::member(std::string_view key) const {
  if (*this && json_->object() == nullptr) fail_expecting("an object");
  return child(*this ? json_->find(key) : nullptr, key);
}

std::size_t Entry::size() const {
  if (*this && json_->array() == nullptr) fail_expecting("an array");
  return *this ? json_->array()->size() : 0;
}

Entry Entry::at(std::size_t index) const {
  return child(index < size() ? &(*json_->array())[index] : nullptr, std::to_string(index));
}

std::vector<Entry> Entry::items() const {
  std::vector<Entry> entries;
  entries.reserve(size());
  while (entries.size() < size()) entries.push_back(at(entries.size()));
  return entries;
}

double Entry::number() const {
  if (!*this || json_->number() == nullptr) fail_expecting("a number");
  const double value = *json_->number();
  if (std::abs(value) > std::numeric_limits<float>::max()) fail("the number is too large");
  return value;
}

std::size_t Entry::whole() const {
  const double value = number();
  if (value < 0 || value != std::floor(value)) fail_expecting("a whole number, 0 or more");
  // Two of these can be multiplied without overflow.
  if (value > std::numeric_limits<std::int32_t>::max()) fail("the number is too large");
  return static_cast<std::size_t>(value);
}

std::string_view Entry::text() const {
  if (!*this || json_->string() == nullptr) fail_expecting("a string");
  return *json_->string();
}

bool Entry::flag() const {
  if (*this && json_->boolean() == nullptr) fail_expecting("true or false");
  return *this && *json_->boolean();
}

glm::dvec4 Entry::vector_or(std::size_t count, glm::dvec4 fallback) const {
  if (!*this) return fallback;
  if (size() != count) fail_expecting(fmt::format("{} numbers", count));
  for (std::size_t i = 0; i < count; ++i) fallback[static_cast<int>(i)] = at(i).number();
  return fallback;
}

std::size_t Entry::index_into(const Entry& list) const {
  const std::size_t index = whole();
  if (index >= list.size()) {
    fail(fmt::format("index {} is out of range: {} has {}", index, list.key_, list.size()));
  }
  return index;
}

void Entry::fail_expecting(const std::string& what) const {
  fail((*this ? "expected " : "is missing; expected ") + what);
}

}  // namespace mode13::gltf
