#include "params/reference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mode13 {
namespace {

std::string describe_type(const Json& type);

std::string joined(const Json::Array& items, std::string (*describe)(const Json&),
                   std::string_view separator) {
  std::string text;
  for (const Json& item : items) {
    if (!text.empty()) text += separator;
    text += describe(item);
  }
  return text;
}

std::string as_code(const Json& value) {
  return fmt::format("`{}`", value.string() != nullptr ? *value.string() : to_text(value));
}

std::string describe_bounds(const Json& type) {
  const Json* min = type.find("minimum");
  const Json* max = type.find("maximum");
  if (min != nullptr && max != nullptr)
    return fmt::format(" {} to {}", to_text(*min), to_text(*max));
  if (min != nullptr) return " ≥ " + to_text(*min);
  const std::string positive = type.find("exclusiveMinimum") != nullptr ? " > 0" : "";
  return max == nullptr ? positive : fmt::format("{} up to {}", positive, to_text(*max));
}

std::string describe_list(const Json& type) {
  const Json* min = type.find("minItems");
  const Json* max = type.find("maxItems");
  std::string count;
  if (min != nullptr && max != nullptr) {
    count =
        to_text(*min) + (*min->number() == *max->number() ? "" : " or " + to_text(*max)) + " × ";
  }
  return fmt::format("\\[{}{}{}\\]", count, describe_type(*type.find("items")),
                     max == nullptr ? ", …" : "");
}

std::string describe_type(const Json& type) {
  if (const Json* target = type.find("$ref")) {
    return fmt::format("[{0}](#{0})", target->string()->substr(target->string()->rfind('/') + 1));
  }
  if (const Json* choices = type.find("anyOf")) {
    return joined(*choices->array(), describe_type, " or ");
  }
  if (const Json* words = type.find("enum")) return joined(*words->array(), as_code, ", ");
  if (type.find("items") != nullptr) return describe_list(type);
  if (const Json* values = type.find("additionalProperties")) {
    return fmt::format("{{name: {}}}", describe_type(*values));
  }
  const Json* name = type.find("type");
  if (name == nullptr || name->string() == nullptr) return "a constant";
  return *name->string() + describe_bounds(type);
}

std::string describe_default(const Json& object, const Json::Member& key) {
  if (const Json* fallback = key.value.find("default")) return as_code(*fallback);
  const Json* required = object.find("required");
  const auto names_it = [&](const Json& name) { return *name.string() == key.key; };
  return required != nullptr && std::ranges::any_of(*required->array(), names_it) ? "required" : "";
}

std::string section(std::string_view name, const Json& type) {
  std::string text = fmt::format("\n## {}\n\n", name);
  const Json* keys = type.find("properties");
  if (keys == nullptr) return text + describe_type(type) + "\n";
  text += "| key | value | default | meaning |\n|---|---|---|---|\n";
  for (const Json::Member& key : *keys->object()) {
    const Json* tag = key.value.find("const");
    const Json* meaning = key.value.find("description");
    text += fmt::format("| `{}` | {} | {} | {} |\n", key.key,
                        tag != nullptr ? as_code(*tag) : describe_type(key.value),
                        describe_default(type, key), meaning != nullptr ? *meaning->string() : "");
  }
  return text;
}

}  // namespace

std::string reference_page(const Json& schema) {
  std::string page =
      "# Scene reference\n\nEvery key of a scene, as `mode13 manual reference` prints it. "
      "[Scenes](scenes.md) explains colours,\nanimated values and textures.\n";
  page += section("scene", schema);
  for (const auto& [name, type] : *schema.find("$defs")->object()) page += section(name, type);
  return page;
}

}  // namespace mode13
