#include "core/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "core/math.hpp"
#include "mode13/error.hpp"
#include "mode13/runtime.hpp"

namespace mode13 {
namespace {

std::atomic<bool> stop_requested{false};
std::atomic<int> slots_in_use{0};

// Past this, fewer frames are in flight, and their bands keep the threads busy instead.
constexpr std::size_t kPipelineBudget = std::size_t{512} << 20;

class SlotsInUse {
 public:
  explicit SlotsInUse(int count) : count_(count) { slots_in_use += count; }
  ~SlotsInUse() { slots_in_use -= count_; }
  SlotsInUse(const SlotsInUse&) = delete;
  SlotsInUse& operator=(const SlotsInUse&) = delete;

 private:
  int count_;
};

/// Runs `work(context)` so that it ends whole or throws. Left bound to its caller's context, a
/// failure in a sibling would cancel it silently, and the caller would go on with half a result.
/// Isolation keeps the waiting thread from starting another frame on top of this one's stack.
template <class Work>
void run_whole(const Work& work) {
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { work(context); });
}

}  // namespace

void request_stop() { stop_requested = true; }

void throw_if_stopped() {
  if (stop_requested.load(std::memory_order_relaxed)) throw Interrupted();
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0) return work();
  // The arena sets the number; the control lets it pass the number of cores.
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

void parallel_for(int count, const std::function<void(int)>& body) {
  const auto checked_body = [&](int i) {
    throw_if_stopped();
    body(i);
  };
  if (count == 1) return checked_body(0);
  run_whole([&](auto& context) { tbb::parallel_for(0, count, checked_body, context); });
}

void parallel_ranges(int count, int grain, const std::function<void(int, int)>& body) {
  parallel_for(ceil_div(count, grain),
               [&](int piece) { body(piece * grain, std::min(count, (piece + 1) * grain)); });
}

int pipeline_slots(std::size_t bytes) {
  const auto affordable = kPipelineBudget / std::max<std::size_t>(bytes, 1);
  // In a batch other pipelines already keep threads busy, and each would otherwise take its fill.
  const int wanted = std::max(2 * thread_count() - 1 - slots_in_use, 1);
  return static_cast<int>(std::clamp<std::size_t>(affordable, 1, wanted));
}

void run_pipeline(int count, int slots, const std::vector<PipelineStage>& stages) {
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  int next = 0;
  auto chain = tbb::make_filter<void, int>(kInOrder, [&](tbb::flow_control& flow) {
    throw_if_stopped();
    if (next >= count) flow.stop();
    return next++;
  });
  for (const PipelineStage& stage : stages) {
    const auto mode = stage.mode == PipelineStage::kInOrder ? kInOrder : tbb::filter_mode::parallel;
    chain = chain & tbb::make_filter<int, int>(mode, [&stage, slots](int item) {
              stage.run(item, item % slots);
              return item;
            });
  }
  // Items leave in order, so the slot of item i is free by the time that item i + slots enters.
  const auto leave = tbb::make_filter<int, void>(kInOrder, [](int /*item*/) {});
  const SlotsInUse in_use(slots);
  run_whole([&](auto& context) { tbb::parallel_pipeline(slots, chain & leave, context); });
}

}  // namespace mode13
