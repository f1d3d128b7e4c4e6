#include "params/node.hpp"

#include <fmt/format.h>

namespace mode13 {
namespace {

std::string summarize(const Json& json) {
  constexpr std::size_t kLongestQuote = 40;
  if (json.object() != nullptr) return "an object";
  if (json.array() != nullptr) return fmt::format("a list of {}", json.array()->size());
  if (json.string() != nullptr && json.string()->size() > kLongestQuote) return "a string";
  return to_text(json);
}

}  // namespace

Node Node::member(const Json::Member& member) const {
  Node node(member.value, *reading_);
  node.parent_ = this;
  node.key_ = &member.key;
  return node;
}

Node Node::item(std::size_t index) const {
  Node node((*json_->array())[index], *reading_);
  node.parent_ = this;
  node.index_ = index;
  return node;
}

Place Node::place() const {
  Place place{reading_->file.string(), json_->line, json_->column};
  for (const Node* node = this; node->parent_ != nullptr; node = node->parent_) {
    if (node != this) place.key.insert(0, 1, '.');
    place.key.insert(0, node->key_ != nullptr ? *node->key_ : std::to_string(node->index_));
  }
  return place;
}

void Node::error(std::string message) const {
  reading_->diagnostics.error(place(), std::move(message));
}

void Node::expected(std::string_view what) const {
  error(fmt::format("expected {}, not {}", what, summarize(*json_)));
}

}  // namespace mode13
