#include "batch/scene_pool.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "core/parallel.hpp"

namespace mode13 {
namespace {

constexpr std::uint64_t kLargeScenePixels = 16'000'000;

class ScenePool {
 public:
  ScenePool(int count, const SceneSteps& steps) : count_(count), steps_(steps), ended_(count) {}

  void run() {
    while (next_ < count_) {
      pausing_ = false;
      parallel_for(std::min(thread_count(), count_ - next_), [&](int /*lane*/) {
        try {
          take_small_scenes();
        } catch (...) {
          pausing_ = true;
          throw;
        }
      });
      for (; !large_.empty(); large_.erase(large_.begin())) {
        complete(large_.begin()->first, large_.begin()->second);
      }
    }
  }

 private:
  /// Until none is left, or any thread has met a large one.
  void take_small_scenes() {
    while (!pausing_) {
      throw_if_stopped();
      const int index = next_++;
      if (index >= count_) return;
      SceneTask task;
      attempt(index, [&] { task = steps_.load(index); });
      if (task.pixels < kLargeScenePixels) {
        complete(index, task);
      } else {
        const std::lock_guard lock(mutex_);
        large_.emplace(index, std::move(task));
        pausing_ = true;
      }
    }
  }

  void complete(int index, const SceneTask& task) {
    if (task.run) attempt(index, task.run);
    const std::lock_guard lock(mutex_);
    ended_[index] = true;
    while (finished_ < count_ && ended_[finished_]) steps_.finish(finished_++);
    if (steps_.progress) steps_.progress(++ended_count_, count_);
  }

  void attempt(int index, const std::function<void()>& work) const {
    try {
      work();
    } catch (const Error& error) {
      steps_.fail(index, error);
    } catch (const std::bad_alloc&) {
      steps_.fail(index, Error("out of memory; try fewer --threads or a smaller size"));
    } catch (const std::filesystem::filesystem_error& error) {
      steps_.fail(index, Error({error.path1().string()}, error.code().message()));
    }
  }

  int count_;
  const SceneSteps& steps_;
  std::atomic<int> next_{0};
  std::atomic<bool> pausing_{false};

  std::mutex mutex_;
  std::map<int, SceneTask> large_;
  std::vector<bool> ended_;
  int ended_count_ = 0;
  int finished_ = 0;
};

}  // namespace

void for_each_scene(int count, const SceneSteps& steps) { ScenePool(count, steps).run(); }

std::vector<Diagnostic> blame(const Error& error, const std::filesystem::path& file) {
  std::vector<Diagnostic> diagnostics = error.diagnostics();
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.place.file.empty()) diagnostic.place.file = file.string();
  }
  return diagnostics;
}

}  // namespace mode13
