#pragma once

#include <array>

#include "batch/find_scenes.hpp"
#include "golden/comparison.hpp"
#include "golden/golden.hpp"

namespace mode13 {

enum class Verdict { kPassed, kFailed, kMissing, kError, kUpdated, kUnchanged };

inline constexpr std::array kVerdicts{Verdict::kPassed, Verdict::kFailed,  Verdict::kMissing,
                                      Verdict::kError,  Verdict::kUpdated, Verdict::kUnchanged};

std::string_view name_of(Verdict verdict);

struct TestResult {
  SceneFile scene;
  Verdict verdict = Verdict::kPassed;
  Comparison comparison;
  std::vector<Diagnostic> messages;
  double seconds = 0;

  bool ok() const {
    return verdict != Verdict::kFailed && verdict != Verdict::kMissing &&
           verdict != Verdict::kError;
  }

  /// What is wrong, in lines.
  std::string explain() const;
};

struct SuiteOptions {
  SceneLoader load;
  std::filesystem::path goldens;
  bool update = false;
  std::optional<Keep> keep;
  int tolerance = 0;
  /// Each may be empty, and calls never overlap. Results come in the order of the scenes.
  std::function<void(const TestResult&)> on_result;
  std::function<void(std::int64_t done, std::int64_t total)> on_progress;
};

struct SuiteRun {
  std::vector<TestResult> results;
  std::vector<std::string> orphans;  ///< The names of goldens that have no scene.
  std::vector<std::filesystem::path>
      inputs;  ///< Every file that was read, for no report to replace.

  int count(Verdict verdict) const;

  /// `12 passed, 1 failed`.
  std::string tally() const;
};

/// Tests `scenes`, which are some or all of `all`, or updates their goldens.
SuiteRun run_suite(const std::vector<SceneFile>& all, const std::vector<SceneFile>& scenes,
                   const SuiteOptions& options);

}  // namespace mode13
