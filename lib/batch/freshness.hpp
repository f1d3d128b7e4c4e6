#pragma once

#include "batch/batch.hpp"
#include "batch/input_hashes.hpp"

namespace mode13 {

/// Decides which outputs may be skipped, and keeps the records for that. Safe on many threads.
class Freshness {
 public:
  Freshness(const Plan& plan, const BatchOptions& options) : plan_(plan), options_(options) {}

  /// The job's record, if its output is still just as it was written.
  std::optional<Record> intact_record(const Job& job) const;

  /// Whether running the job again would write what `record` describes.
  bool is_current(const Job& job, const Record& record);

  /// The files that the job reads or looks for, as far as it loads.
  std::vector<std::filesystem::path> inputs_of(const Job& job) const;

  /// The same, but from its record, with no loading, if none of those files has changed.
  std::vector<std::filesystem::path> recall_inputs(const Job& job);

  struct Loaded {
    Scene scene;
    std::optional<Record> record;  ///< Still without the output. Empty if an input keeps changing.
  };

  /// Throws if the scene reads an output of the batch, whose content would be a matter of timing.
  Loaded load(const Job& job);

  /// Completes and stores a record once the output is in place.
  void remember(const Job& job, Record record, const Rendered& rendered) const;

 private:
  Hash recipe_of(const Job& job) const;
  void refuse_outputs(const Job& job, const Inputs& inputs) const;

  const Plan& plan_;
  const BatchOptions& options_;
  InputHashes hashes_;
};

}  // namespace mode13
