#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "mode13/scene.hpp"

namespace mode13 {

struct SceneFile {
  std::filesystem::path file;
  /// Its path below the folder that was given, less the extension. Outputs and goldens take it.
  std::string name;
};

/// Loads a scene or a model with `overrides` on top of the run's own. `inputs` learns of its files
/// even if it fails. Called from many threads.
using SceneLoader = std::function<Scene(const std::filesystem::path& file,
                                        const std::vector<Override>& overrides, Inputs& inputs)>;

/// Every file below `folder`, relative to it, in byte order. Links are followed, unless they lead
/// back to a folder above; hidden files and folders are left out.
std::vector<std::filesystem::path> list_tree(const std::filesystem::path& folder);

/// The files among `paths`, and the scenes below the folders, with the model files too if `models`.
/// They are sorted by name, so that every shard sees one list. Finding none is an `Error`, as is
/// finding two with one name.
std::vector<SceneFile> find_scenes(const std::vector<std::filesystem::path>& paths, bool models);

}  // namespace mode13
