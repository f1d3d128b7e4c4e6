#pragma once

#include "batch/find_scenes.hpp"
#include "scene_flags.hpp"

namespace mode13::cli {

/// Loads with `flags`, for the commands that take many scenes.
inline SceneLoader loader_for(const SceneFlags& flags) {
  return [&flags](const std::filesystem::path& file, const std::vector<Override>& overrides,
                  Inputs& inputs) {
    return flags.load(file, {"", overrides}, inputs);
  };
}

}  // namespace mode13::cli
