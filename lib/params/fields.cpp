#include "params/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mode13 {

Json Schema::ref(std::string_view name) {
  return Json::Object{{"$ref", fmt::format("#/$defs/{}", name)}};
}

Json Schema::ref(std::string_view name, const std::function<Json()>& define) {
  if (definitions_.find(name) == nullptr) {
    definitions_[name] = true;  // Ends the recursion of a type that holds itself.
    Json definition = define();
    definitions_[name] = std::move(definition);
  }
  return ref(name);
}

void Fields::read(const Node& node, const std::function<void(Fields&)>& describe) {
  if (node.json().object() == nullptr) return node.expected("an object");
  Fields fields;
  fields.node_ = &node;
  fields.errors_before_ = node.reading().diagnostics.error_count();
  describe(fields);
  fields.report_unknown_and_missing();
}

Json Fields::schema(Schema& schema, const std::function<void(Fields&)>& describe) {
  Fields fields;
  fields.schema_ = &schema;
  describe(fields);
  Json object = Json::Object{{"type", "object"},
                             {"properties", std::move(fields.properties_)},
                             {"additionalProperties", false}};
  if (!fields.required_.empty()) object["required"] = std::move(fields.required_);
  return object;
}

void Fields::tag(std::string_view key, std::string_view value) {
  if (schema_ == nullptr) return known_.push_back(key);
  properties_[key]["const"] = value;
  required_.emplace_back(key);
}

bool Fields::sound() const {
  return node_ != nullptr && missing_.empty() &&
         node_->reading().diagnostics.error_count() == errors_before_;
}

bool Fields::has(std::string_view key) const { return find(key).has_value(); }

Place Fields::place(std::string_view key) const {
  return node_ == nullptr ? Place{} : find(key).value_or(*node_).place();
}

void Fields::check(bool holds, std::string_view key, std::string_view message) const {
  if (!holds && sound()) find(key).value_or(*node_).error(std::string(message));
}

void Fields::at_most_one(std::initializer_list<std::string_view> keys) const {
  std::string_view first;
  for (const std::string_view key : keys) {
    const std::optional<Node> given = find(key);
    if (!given) continue;
    if (!first.empty()) given->error(fmt::format("cannot go with \"{}\"; keep one of them", first));
    if (first.empty()) first = key;
  }
}

void Fields::declare(std::string_view key, Json type, Json fallback, std::string_view doc,
                     const Rule& rule) {
  type["description"] = doc;
  if (rule.required) {
    required_.emplace_back(key);
  } else if (!rule.when_left_out.empty()) {
    type["description"] = fmt::format("{} Left out: {}.", doc, rule.when_left_out);
  } else if (!fallback.is_null()) {
    type["default"] = std::move(fallback);
  }
  properties_[key] = std::move(type);
}

std::optional<Node> Fields::take(std::string_view key, const Rule& rule) {
  known_.push_back(key);
  std::optional<Node> given = find(key);
  if (!given && rule.required) missing_.push_back(key);
  return given;
}

std::optional<Node> Fields::find(std::string_view key) const {
  if (node_ == nullptr) return {};
  for (const Json::Member& member : *node_->json().object()) {
    if (member.key == key) return node_->member(member);
  }
  return {};
}

void Fields::report_unknown_and_missing() const {
  std::vector<std::string_view> missing = missing_;
  for (const Json::Member& member : *node_->json().object()) {
    if (std::ranges::find(known_, member.key) != known_.end()) continue;
    const std::string mend = suggest(member.key, known_);
    node_->member(member).error("unknown key; " + mend);
    // A misspelt key is one mistake, not two.
    std::erase_if(missing, [&](auto key) { return mend.ends_with(fmt::format("\"{}\"?", key)); });
  }
  for (const std::string_view key : missing) node_->error(fmt::format("\"{}\" is required", key));
}

}  // namespace mode13
