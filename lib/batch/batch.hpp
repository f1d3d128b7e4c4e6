#pragma once

#include "batch/record.hpp"

namespace mode13 {

struct JobResult {
  enum Status { kRendered, kSkipped, kFailed };

  const Job* job = nullptr;
  Status status = kRendered;
  Rendered rendered;
  std::vector<Diagnostic> messages;
};

struct BatchOptions {
  SceneLoader load;
  OutputOptions output;  ///< Its listener hears of whole jobs, and their messages in order.
  /// Stands for all that shapes an output besides its job and its inputs: the program, `output`,
  /// and what `load` sets. An output is skipped only if it was made with the same.
  Hash settings;
  bool force = false;  ///< Skips nothing.
};

/// Brings the outputs of `jobs`, some or all of the plan's, up to date. A job that fails does not
/// stop the others. Throws, with nothing written, if an output would replace an input.
std::vector<JobResult> run_batch(const Plan& plan, std::span<const Job> jobs,
                                 const BatchOptions& options);

}  // namespace mode13
