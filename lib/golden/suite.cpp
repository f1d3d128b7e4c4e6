#include "golden/suite.hpp"

#include <fmt/format.h>

#include <chrono>
#include <mutex>

#include "batch/scene_pool.hpp"
#include "golden/check_golden.hpp"
#include "golden/update_golden.hpp"
#include "output/input_guard.hpp"

namespace mode13 {
namespace {

std::vector<std::string> find_orphans(const std::vector<SceneFile>& scenes,
                                      const std::filesystem::path& goldens,
                                      const InputGuard& scene_files) {
  std::error_code code;
  if (!exists(goldens, code)) return {};
  std::set<std::string_view> names;
  for (const SceneFile& scene : scenes) names.insert(scene.name);
  std::vector<std::string> orphans;
  for (const std::filesystem::path& file : list_tree(goldens)) {
    const std::string name = file.parent_path().generic_string();
    if (file.filename() == kGoldenFile && !name.empty() && !names.contains(name) &&
        !scene_files.is_input(goldens / file)) {
      orphans.push_back(name);
    }
  }
  return orphans;
}

void test_scene(const Scene& scene, const SuiteOptions& options, TestResult& result) {
  const auto began = std::chrono::steady_clock::now();
  const std::filesystem::path folder = options.goldens / result.scene.name;
  if (options.update) {
    const bool changed = update_golden(scene, folder, options.keep);
    result.verdict = changed ? Verdict::kUpdated : Verdict::kUnchanged;
  } else if (const std::optional<Golden> golden = read_golden(folder)) {
    result.comparison = check_golden(scene, folder, *golden, options.tolerance);
    result.verdict = result.comparison.same() ? Verdict::kPassed : Verdict::kFailed;
  } else {
    result.verdict = Verdict::kMissing;
    result.comparison.mismatches.push_back(
        fmt::format("no golden at {}; --update writes it", folder.string()));
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  static constexpr std::array kNames{"passed", "failed",  "missing",
                                     "error",  "updated", "unchanged"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string TestResult::explain() const {
  if (verdict == Verdict::kError) return Error(messages).what();
  std::string text;
  for (const std::string& line : comparison.describe()) text += (text.empty() ? "" : "\n") + line;
  return text;
}

int SuiteRun::count(Verdict verdict) const {
  return static_cast<int>(std::ranges::count(results, verdict, &TestResult::verdict));
}

std::string SuiteRun::tally() const {
  std::string text;
  for (const Verdict verdict : kVerdicts) {
    const int number = count(verdict);
    if (number == 0) continue;
    text += fmt::format("{}{} {}{}", text.empty() ? "" : ", ", number, name_of(verdict),
                        verdict == Verdict::kError && number > 1 ? "s" : "");
  }
  return text.empty() ? "no scenes in this shard" : text;
}

SuiteRun run_suite(const std::vector<SceneFile>& all, const std::vector<SceneFile>& scenes,
                   const SuiteOptions& options) {
  SuiteRun run;
  for (const SceneFile& scene : all) run.inputs.push_back(scene.file);
  const InputGuard scene_files(run.inputs);
  run.orphans = find_orphans(all, options.goldens, scene_files);
  for (const SceneFile& scene : scenes) {
    run.results.push_back({scene});
    run.inputs.push_back(options.goldens / scene.name / kGoldenFile);
    if (options.update) scene_files.check(run.inputs.back());
  }

  std::mutex mutex;
  std::set<std::filesystem::path> read;
  const auto load = [&](int index) -> SceneTask {
    TestResult& result = run.results[index];
    Inputs inputs;
    const Scene scene = options.load(result.scene.file, {}, inputs);
    result.messages = scene.warnings();
    const std::lock_guard lock(mutex);
    read.insert(scene.info().inputs.begin(), scene.info().inputs.end());
    return {pixels_in(scene), [scene, &options, &result] { test_scene(scene, options, result); }};
  };
  const auto fail = [&](int index, const Error& error) {
    TestResult& result = run.results[index];
    result.verdict = Verdict::kError;
    std::ranges::move(blame(error, result.scene.file), std::back_inserter(result.messages));
  };
  const auto finish = [&](int index) {
    if (options.on_result) options.on_result(run.results[index]);
  };
  for_each_scene(static_cast<int>(scenes.size()), {load, fail, finish, options.on_progress});
  run.inputs.insert(run.inputs.end(), read.begin(), read.end());
  return run;
}

}  // namespace mode13
