#pragma once

#include <string>

#include "mode13/scene.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13::test {

/// A 5x5 map with a wall of another kind on each side.
inline constexpr const char* kRoom = R"("map": ["11111", "4...2", "4...2", "4...2", "33333"])";

/// A raycaster with the given keys, in a scene with `top` for its own keys.
inline Scene raycaster_scene(const std::string& keys,
                             const std::string& top = R"("size": [40, 30])",
                             const std::filesystem::path& file = "scene.json") {
  return Scene::parse("{" + top + R"(, "effect": {"type": "raycaster", )" + keys + "}}", file);
}

inline Scene room_scene(const std::string& keys, const std::string& top = R"("size": [40, 30])") {
  return raycaster_scene(kRoom + (", " + keys), top);
}

inline std::string raycaster_error(const std::string& keys,
                                   const std::string& top = R"("size": [40, 30])") {
  return error_of([&] { raycaster_scene(keys, top); });
}

}  // namespace mode13::test
