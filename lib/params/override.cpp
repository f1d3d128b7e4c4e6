#include "params/override.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace mode13 {
namespace {

/// Positions within an option's text would be taken for positions in the scene file.
void forget_positions(Json& json) {
  json.line = json.column = 0;
  if (Json::Array* items = json.array()) {
    for (Json& item : *items) forget_positions(item);
  } else if (Json::Object* members = json.object()) {
    for (Json::Member& member : *members) forget_positions(member.value);
  }
}

Json parse_or_quote(std::string_view path, std::string_view text) {
  try {
    Json json = parse_json(text, fmt::format("--set {}", path));
    forget_positions(json);
    return json;
  } catch (const Error&) {
    if (text.starts_with('{') || text.starts_with('[')) throw;
    return text;
  }
}

}  // namespace

void set_path(Json& root, std::string_view path, std::string_view value) {
  const auto fail = [&](const std::string& why) {
    return Error(fmt::format("cannot set {}: {}", path, why));
  };
  const std::vector<std::string_view> steps = split(path, '.');
  if (steps.size() > kMaxJsonDepth) throw fail("the path is too long");
  Json* json = &root;
  Json* parent = nullptr;
  for (const std::string_view step : steps) {
    if (step.empty()) throw fail("a part of the path is empty; write it like effect.fog.far");
    parent = json;
    std::size_t index = 0;
    const char* end = step.data() + step.size();
    const auto parsed = std::from_chars(step.data(), end, index);
    const bool is_index = parsed.ptr == end && parsed.ec == std::errc();
    // A missing parent of any other number is an object, as the raycaster's `walls` is.
    if (json->is_null() && is_index && index == 0) *json = Json::Array{};
    if (Json::Array* items = json->array()) {
      if (!is_index || index > items->size()) {
        throw fail(fmt::format("\"{}\" is no index into a list of {}", step, items->size()));
      }
      json = index == items->size() ? &items->emplace_back() : &(*items)[index];
    } else if (json->is_null() || json->object() != nullptr) {
      json = &(*json)[step];
    } else {
      throw fail(fmt::format("\"{}\" would be inside {}, which has no parts; set it whole", step,
                             to_text(*json)));
    }
  }
  *json = parse_or_quote(path, value);
  if (!json->is_null() || parent->object() == nullptr) return;
  std::erase_if(*parent->object(), [&](const Json::Member& m) { return m.key == steps.back(); });
}

}  // namespace mode13
