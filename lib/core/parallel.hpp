#pragma once

#include <cstddef>
#include <functional>
#include <vector>

// All threading goes through here. Calls nest freely and share one pool. They check for
// `request_stop`, and pass on the first exception. Hold no lock across one: the waiting thread
// helps with the work.
namespace mode13 {

int thread_count();
void throw_if_stopped();

/// Calls `body(0)` to `body(count - 1)` in any order. Each should be worth 20 microseconds.
void parallel_for(int count, const std::function<void(int)>& body);

/// Calls `body(begin, end)` on pieces of [0, `count`) that are `grain` long, bar the last.
void parallel_ranges(int count, int grain, const std::function<void(int, int)>& body);

struct PipelineStage {
  enum Mode { kParallel, kInOrder };
  Mode mode;
  /// `slot` is the item's own until it leaves the last stage: an index for reusable buffers.
  std::function<void(int item, int slot)> run;
};

/// How many items to keep in flight if each holds `bytes`: enough for the threads, within a budget.
int pipeline_slots(std::size_t bytes);

/// Passes items 0 to `count - 1` through `stages`, at most `slots` of them at a time.
void run_pipeline(int count, int slots, const std::vector<PipelineStage>& stages);

}  // namespace mode13
