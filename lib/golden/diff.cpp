#include "golden/diff.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "core/pixels.hpp"
#include "output/listening.hpp"

namespace mode13 {

Diff::Diff(Footage a, Footage b, int tolerance)
    : a_(std::move(a)), b_(std::move(b)), tolerance_{tolerance, true}, pairs_(pair_frames(a_, b_)) {
  const AnimationInfo& first = a_.animation->info();
  const AnimationInfo& second = b_.animation->info();
  info_.drawn_size = {std::max(first.size().width, second.size().width),
                      std::max(first.size().height, second.size().height)};
  info_.frames = static_cast<int>(pairs_.size());
  info_.inputs = first.inputs;
  info_.inputs.insert(info_.inputs.end(), second.inputs.begin(), second.inputs.end());
}

Comparison Diff::compare_outlines() const {
  Comparison comparison;
  comparison.expect_size(a_.animation->info().size(), b_.animation->info().size());
  const auto duration = [](const Footage& footage, const Footage& other) {
    return fmt::format("{} s", footage.start(footage.frames(), other).value());
  };
  if (a_.clockwork != Clockwork::kNone && b_.clockwork != Clockwork::kNone) {
    comparison.expect("duration (timing)", duration(a_, b_), duration(b_, a_));
  } else if (a_.clockwork == b_.clockwork) {
    comparison.expect("frames", std::to_string(a_.frames()), std::to_string(b_.frames()));
  }
  if (a_.has_plays && b_.has_plays) {
    comparison.expect_plays(a_.animation->info().plays, b_.animation->info().plays);
  }
  return comparison;
}

Comparison Diff::compare(const Listener& listener) {
  Comparison comparison = compare_outlines();
  if (a_.animation->info().size() != b_.animation->info().size()) return comparison;
  comparison.frames_compared = pairs_.back().a + 1;

  struct Slot {
    Image a;
    Image b;
    PixelDifference difference;
  };
  std::vector<Slot> slots(pipeline_slots(4 * info_.size().area() * sizeof(Pixel)));
  const auto measure = [&](int index, int number) {
    Slot& slot = slots[number];
    parallel_for(2, [&](int side) {
      side == 0 ? a_.animation->frame(pairs_[index].a, slot.a)
                : b_.animation->frame(pairs_[index].b, slot.b);
    });
    slot.difference = measure_difference(slot.a.view(), slot.b.view(), tolerance_);
  };
  std::int64_t most_pixels = 0;
  const auto collect = [&](int index, int number) {
    tell_progress(listener, index + 1, info_.frames);
    const PixelDifference& found = slots[number].difference;
    if (found.pixels == 0) return;
    if (found.pixels > most_pixels) worst_frame_ = index;
    most_pixels = std::max(most_pixels, found.pixels);
    std::vector<FrameDifference>& frames = comparison.frames;
    if (frames.empty() || frames.back().frame != pairs_[index].a)
      frames.push_back({pairs_[index].a});
    std::optional<PixelDifference>& worst = frames.back().measured;
    if (!worst || found.pixels > worst->pixels) worst = found;
  };
  run_pipeline(info_.frames, static_cast<int>(slots.size()),
               {{PipelineStage::kParallel, measure}, {PipelineStage::kInOrder, collect}});
  return comparison;
}

Fraction Diff::start(int index) const {
  if (index < info_.frames) return pairs_[index].start;
  const Fraction a_ends = a_.start(pairs_.back().a + 1, b_);
  const Fraction b_ends = b_.start(pairs_.back().b + 1, a_);
  if (a_.clockwork == Clockwork::kNone) return b_ends;
  return b_.clockwork == Clockwork::kNone ? a_ends : std::min(a_ends, b_ends);
}

void Diff::draw(int index, ImageView frame) const {
  const Image a = a_.animation->frame(pairs_[index].a);
  const Image b = b_.animation->frame(pairs_[index].b);
  const Rect shared{0, 0, std::min(a.width(), b.width()), std::min(a.height(), b.height())};
  if (shared.size() != frame.size()) fill(frame, kDifferentPixel);
  paint_difference(a.view().crop(shared), b.view().crop(shared), tolerance_, frame.crop(shared));
}

}  // namespace mode13
