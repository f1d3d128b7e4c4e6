#pragma once

#include <functional>

#include "mode13/output.hpp"

namespace mode13 {

/// The drawing that is left to do once a scene is loaded.
struct SceneTask {
  std::uint64_t pixels = 0;   ///< In all its frames.
  std::function<void()> run;  ///< Empty if there is none.
};

inline std::uint64_t pixels_in(const Animation& animation) {
  return animation.info().size().area() * animation.info().frames;
}

struct SceneSteps {
  std::function<SceneTask(int index)> load;
  /// Takes what `load` or the task threw. The other scenes go on.
  std::function<void(int index, const Error& error)> fail;
  /// Called for every scene, in order. Neither it nor `progress` overlaps another call.
  std::function<void(int index)> finish;
  std::function<void(std::int64_t done, std::int64_t total)> progress;
};

/// Works through `count` scenes on the one thread pool, with at most one loaded for each thread.
/// Small scenes take a thread each. A large one has all the threads to itself, which bounds the
/// frames in flight and leaves no core idle at the end.
void for_each_scene(int count, const SceneSteps& steps);

/// The diagnostics of `error`, with `file` for those that name none.
std::vector<Diagnostic> blame(const Error& error, const std::filesystem::path& file);

}  // namespace mode13
