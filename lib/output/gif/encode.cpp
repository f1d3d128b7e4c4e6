#include "output/gif/encode.hpp"

#include <algorithm>
#include <utility>

#include "codec/gif/blocks.hpp"
#include "core/parallel.hpp"
#include "output/gif/planner.hpp"

namespace mode13::gif {
namespace {

/// The stages of the pipeline. An item is a showing, and one more flushes the planner.
class Encoding {
 public:
  Encoding(const Source& source, const Timeline& timeline, const GifOptions& options)
      : source_(source),
        info_(source.animation().info()),
        showings_(timeline.showings),
        last_item_(static_cast<int>(showings_.size())),
        planner_(source, options) {
    // The header waits, so that colours which the first frames bring can join the global table.
    constexpr std::size_t kWaitingPixels = 16'000'000;
    const auto waiting =
        static_cast<int>(std::min<std::size_t>(kWaitingPixels / info_.size().area(), 1000));
    if (planner_.tables().global_is_open()) header_item_ = std::min(last_item_, waiting);
  }

  void run(const std::function<void(int)>& on_progress, const ByteSink& sink) {
    std::vector<Slot> slots(pipeline_slots(2 * info_.drawn_size.area() * sizeof(Pixel)));
    std::vector<PipelineStage> stages;
    const auto add = [&](PipelineStage::Mode mode, auto work) {
      stages.push_back({mode, [&slots, work](int item, int slot) { work(item, slots[slot]); }});
    };
    const auto add_for_patches = [&](PipelineStage::Mode mode, auto work) {
      add(mode, [work](int /*item*/, Slot& slot) {
        if (slot.has_patch) work(slot.painting);
      });
    };
    add(PipelineStage::kParallel, [this](int item, Slot& slot) { draw(item, slot); });
    add(PipelineStage::kInOrder, [this](int item, Slot& slot) { plan(item, slot); });
    if (planner_.runs_ahead()) {
      add_for_patches(PipelineStage::kParallel, [](Painting& painting) { painting.prepare(); });
      // Bands change no byte, so there can be as many as keep the frames in flight apart.
      const int height = info_.drawn_size.height;
      const int rows = std::max(8, height / (2 * static_cast<int>(slots.size()) - 1) + 1);
      for (int top = 0; top < height; top += rows) {
        add_for_patches(PipelineStage::kInOrder,
                        [=](Painting& painting) { painting.paint_rows(top, top + rows); });
      }
    }
    add(PipelineStage::kParallel, [this](int item, Slot& slot) { compress(item, slot); });
    add(PipelineStage::kInOrder, [&](int item, Slot& slot) {
      write(item, slot, sink);
      if (item > 0) on_progress(item);
    });
    run_pipeline(last_item_ + 1, static_cast<int>(slots.size()), stages);
  }

 private:
  struct Slot {
    std::shared_ptr<SourceFrame> frame;
    bool has_patch = false;
    Painting painting;
    Bytes image;
  };

  void draw(int item, Slot& slot) const {
    if (item < last_item_) source_.load(showings_[item].frame, slot.frame);
  }

  void plan(int item, Slot& slot) {
    slot.has_patch =
        item == last_item_ || planner_.add(slot.frame, showings_[item].delay, slot.painting);
    if (item == last_item_) planner_.finish(slot.painting);
    if (slot.has_patch && !planner_.runs_ahead()) {
      slot.painting.prepare();
      slot.painting.paint_rows(0, info_.drawn_size.height);
    }
    if (item != header_item_) return;
    const std::vector<Pixel>& colors = planner_.tables().close_global();
    const auto background =
        (std::ranges::find(colors, kClear) - colors.begin()) % std::ssize(colors);
    put_header(info_.size(), colors, static_cast<int>(background), info_.plays, header_);
  }

  void compress(int item, Slot& slot) const {
    if (!slot.has_patch) return;
    slot.painting.plan = {};  // Lets its frames be drawn over.
    encode_patch(slot.painting.patch, info_.scale, slot.image);
    if (item == last_item_) put_trailer(slot.image);
  }

  void write(int item, const Slot& slot, const ByteSink& sink) {
    if (item == header_item_) {
      sink(header_);
      for (const Bytes& image : std::exchange(waiting_, {})) sink(image);
    }
    if (!slot.has_patch) return;
    item < header_item_ ? waiting_.push_back(slot.image) : sink(slot.image);
  }

  const Source& source_;
  const AnimationInfo& info_;
  const std::vector<Showing>& showings_;
  int last_item_;
  int header_item_ = 0;
  Planner planner_;
  Bytes header_;
  std::vector<Bytes> waiting_;
};

}  // namespace

void encode(const Source& source, const Timeline& timeline, const GifOptions& options,
            const std::function<void(int)>& on_progress, const ByteSink& sink) {
  Encoding(source, timeline, options).run(on_progress, sink);
}

}  // namespace mode13::gif
