#include <algorithm>
#include <cstdint>

#include "mode13/scene.hpp"
#include "params/json.hpp"

namespace mode13 {
namespace {

/// Keeps what sizes a picture or a table small: a large job is slow, but that is no fault.
void shrink_sizes(Json& json, bool is_size) {
  constexpr double kLargestSize = 48;
  if (is_size && json.number() != nullptr) json = std::min(*json.number(), kLargestSize);
  if (Json::Array* items = json.array()) {
    for (Json& item : *items) shrink_sizes(item, is_size);
  } else if (Json::Object* members = json.object()) {
    for (auto& [key, value] : *members) {
      shrink_sizes(value, key == "size" || key == "maze" || key == "segments" || key == "frames");
    }
  }
}

}  // namespace
}  // namespace mode13

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  mode13::Json json = mode13::parse_json({reinterpret_cast<const char*>(data), size}, "fuzz.json");
  mode13::shrink_sizes(json, false);
  mode13::Image frame;
  const auto scene =
      mode13::Scene::parse(to_text(json), "/nonexistent/fuzz.json", {{"scale", "1"}});
  scene.frame(scene.info().frames / 3, frame);
  scene.frame(scene.info().frames - 1, frame);
  return 0;
} catch (const mode13::Error&) {
  return 0;
}
