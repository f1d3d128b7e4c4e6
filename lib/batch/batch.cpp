#include "batch/batch.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>

#include "batch/freshness.hpp"
#include "batch/scene_pool.hpp"
#include "output/input_guard.hpp"

namespace mode13 {
namespace {

namespace fs = std::filesystem;

/// As `write`, but a `%d` or `#` in the name is only a part of the name.
Written write_literally(const Scene& scene, const fs::path& path, const OutputOptions& options) {
  if (path.filename().native().find_first_of("%#") == std::string::npos)
    return write(scene, path, options);
  const std::string hidden = "." + std::to_string(std::hash<std::string>()(path.native()));
  const fs::path plain = path.parent_path() / (hidden + path.extension().string());
  Written written = write(scene, plain, options);
  fs::rename(plain, path);
  return written;
}

/// Runs `work` for each of `count` jobs. What goes wrong is reported when the job itself runs.
void survey_jobs(std::size_t count, const std::function<void(int)>& work) {
  const auto load = [&](int index) {
    work(index);
    return SceneTask();
  };
  for_each_scene(static_cast<int>(count), {load, [](int, const Error&) {}, [](int) {}});
}

class Batch {
 public:
  Batch(const Plan& plan, std::span<const Job> jobs, const BatchOptions& options)
      : plan_(plan), options_(options), freshness_(plan, options) {
    for (const Job& job : jobs) results_.push_back({&job});
  }

  std::vector<JobResult> run() {
    survey_jobs(results_.size(), [&](int index) { survey(results_[index]); });
    if (replaces_files_) protect_inputs();
    std::error_code code;
    fs::create_directories(records_folder(plan_), code);
    if (code) throw Error({plan_.folder().string()}, "cannot write: " + code.message());

    const Listener& listener = options_.output.listener;
    const auto fail = [&](int index, const Error& error) {
      JobResult& result = results_[index];
      result.status = JobResult::kFailed;
      std::ranges::move(blame(error, result.job->file), std::back_inserter(result.messages));
    };
    const auto finish = [&](int index) {
      if (listener.on_message) std::ranges::for_each(results_[index].messages, listener.on_message);
    };
    for_each_scene(
        static_cast<int>(results_.size()),
        {[&](int index) { return load(results_[index]); }, fail, finish, listener.on_progress});
    return std::move(results_);
  }

 private:
  void survey(JobResult& result) {
    const Job& job = *result.job;
    const std::optional<Record> record = freshness_.intact_record(job);
    const std::size_t own_files = record ? plan_.files(job, record->rendered.frames).size() : 0;
    if (record && freshness_.is_current(job, *record)) {
      result.status = JobResult::kSkipped;
      result.rendered = record->rendered;
      return;
    }
    const std::size_t in_the_way = plan_.files_in_the_way(job).size();
    const std::lock_guard lock(mutex_);
    replaces_files_ = replaces_files_ || in_the_way > 0;
    replaces_foreign_files_ = replaces_foreign_files_ || in_the_way > own_files;
  }

  /// A scene's inputs are known only by loading it, so that is done only if files are to be
  /// replaced; and for the other shards' scenes, only if a batch did not write those files.
  void protect_inputs() {
    std::vector<const Job*> readers;
    if (replaces_foreign_files_) {
      for (const Job& job : plan_.jobs()) readers.push_back(&job);
    } else {
      for (const JobResult& result : results_) readers.push_back(result.job);
    }
    std::set<fs::path> inputs;
    survey_jobs(readers.size(), [&](int index) {
      const Job& job = *readers[index];
      const std::vector<fs::path> paths =
          replaces_foreign_files_ ? freshness_.inputs_of(job) : freshness_.recall_inputs(job);
      const std::lock_guard lock(mutex_);
      inputs.insert(paths.begin(), paths.end());
    });

    const InputGuard guard(std::vector<fs::path>(inputs.begin(), inputs.end()));
    Diagnostics faults;
    for (const JobResult& result : results_) {
      if (result.status == JobResult::kSkipped) continue;
      for (const fs::path& file : plan_.files_in_the_way(*result.job)) {
        faults.attempt({result.job->file.string()}, [&] { guard.check(file); });
      }
    }
    faults.throw_if_errors();
  }

  SceneTask load(JobResult& result) {
    if (result.status == JobResult::kSkipped) return {};
    const Freshness::Loaded loaded = freshness_.load(*result.job);
    result.messages = loaded.scene.warnings();
    return {pixels_in(loaded.scene), [this, loaded, &result] { render(loaded, result); }};
  }

  void render(const Freshness::Loaded& loaded, JobResult& result) const {
    const Job& job = *result.job;
    const AnimationInfo& info = loaded.scene.info();
    OutputOptions output = options_.output;
    output.listener = {.on_message = [&](Diagnostic message) {
      if (message.place.file.empty()) message.place.file = job.file.string();
      result.messages.push_back(std::move(message));
    }};
    const fs::path path = plan_.folder() / plan_.output(job, info.frames);
    // `write` would take a folder for the place of numbered frames.
    if (path.has_filename() && is_directory(path)) {
      throw Error({path.string()}, "is a folder; move it out of the way");
    }
    result.rendered = {info.frames, info.size(), write_literally(loaded.scene, path, output).bytes};
    if (loaded.record) freshness_.remember(job, *loaded.record, result.rendered);
  }

  const Plan& plan_;
  const BatchOptions& options_;
  Freshness freshness_;
  std::vector<JobResult> results_;
  std::mutex mutex_;
  bool replaces_files_ = false;
  bool replaces_foreign_files_ = false;
};

}  // namespace

std::vector<JobResult> run_batch(const Plan& plan, std::span<const Job> jobs,
                                 const BatchOptions& options) {
  return Batch(plan, jobs, options).run();
}

}  // namespace mode13
