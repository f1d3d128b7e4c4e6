#include "output/gif/encode.hpp"

#include <algorithm>
#include <utility>

#include "codec/gif/blocks.hpp"
#include "core/parallel.hpp"
#include "output/gif/screen.hpp"

namespace mode13::gif {
namespace {

/// Turns frames into patches. It runs one frame behind, since a patch depends on the frame after.
class Sequencer {
 public:
  Sequencer(const Source& source, const GifOptions& options) : screen_(source, options) {}

  /// Takes `frame`, and leaves one that is no longer needed. Returns whether it made a patch.
  bool add(std::shared_ptr<SourceFrame>& frame, int delay, Patch& patch) {
    if (current_ && delay_ + delay <= kMaxDelay && frame->image == current_->image) {
      delay_ += delay;
      return false;
    }
    const bool made = current_ != nullptr;
    if (made) show_current(frame.get(), patch);
    if (!made && frame->has_clear) first_ = frame;
    previous_.swap(current_);
    current_.swap(frame);
    delay_ = delay;
    return made;
  }

  /// Some decoders carry the last picture into the next play, so it makes way for the first.
  void finish(bool loops, Patch& patch) { show_current(loops ? first_.get() : nullptr, patch); }

  ColorTables& tables() { return screen_.tables(); }

 private:
  void show_current(const SourceFrame* next, Patch& patch) {
    screen_.show(previous_.get(), *current_, next, patch);
    patch.delay = delay_;
  }

  Screen screen_;
  std::shared_ptr<SourceFrame> first_, previous_, current_;
  int delay_ = 0;
};

struct Slot {
  std::shared_ptr<SourceFrame> frame;
  bool has_patch = false;
  Patch patch;
  Bytes header;
  Bytes image;
};

/// How many showings wait for the header, so that colours they bring can join the global table.
int showings_before_header(Size size) {
  constexpr std::size_t kPixels = 16'000'000;
  return static_cast<int>(std::min<std::size_t>(kPixels / size.area(), 1000));
}

}  // namespace

void encode(const Source& source, const Timeline& timeline, const GifOptions& options,
            const std::function<void(int)>& on_progress, const ByteSink& sink) {
  const AnimationInfo& info = source.animation().info();
  const auto count = static_cast<int>(timeline.showings.size());
  Sequencer sequencer(source, options);
  const int header_item = sequencer.tables().global_is_open()
                              ? std::min(count, showings_before_header(info.size()))
                              : 0;
  std::vector<Slot> slots(pipeline_slots(2 * info.drawn_size.area() * sizeof(Pixel)));
  std::vector<Bytes> waiting;

  const auto draw = [&](int item, int slot) {
    if (item < count) source.load(timeline.showings[item].frame, slots[slot].frame);
  };
  const auto sequence = [&](int item, int slot) {
    Slot& work = slots[slot];
    work.has_patch =
        item == count || sequencer.add(work.frame, timeline.showings[item].delay, work.patch);
    if (item == count) sequencer.finish(info.plays != 1, work.patch);
    if (item != header_item) return;
    const std::vector<Pixel>& colors = sequencer.tables().close_global();
    const auto background =
        (std::ranges::find(colors, kClear) - colors.begin()) % std::ssize(colors);
    put_header(info.size(), colors, static_cast<int>(background), info.plays, work.header);
  };
  const auto compress = [&](int item, int slot) {
    Slot& work = slots[slot];
    work.image.clear();
    if (work.has_patch) encode_patch(work.patch, info.scale, work.image);
    if (item == count) put_trailer(work.image);
  };
  const auto write = [&](int item, int slot) {
    const Slot& work = slots[slot];
    if (item < header_item && work.has_patch) waiting.push_back(work.image);
    if (item == header_item) {
      sink(work.header);
      for (const Bytes& image : std::exchange(waiting, {})) sink(image);
    }
    if (item >= header_item && work.has_patch) sink(work.image);
    if (item > 0) on_progress(item);
  };
  run_pipeline(count + 1, static_cast<int>(slots.size()),
               {{PipelineStage::kParallel, draw},
                {PipelineStage::kInOrder, sequence},
                {PipelineStage::kParallel, compress},
                {PipelineStage::kInOrder, write}});
}

}  // namespace mode13::gif
