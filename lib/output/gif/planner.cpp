#include "output/gif/planner.hpp"

#include <algorithm>

#include "codec/gif/blocks.hpp"
#include "output/gif/outline.hpp"
#include "output/gif/quality.hpp"

namespace mode13::gif {
namespace {

// Each strip starts its dictionary anew. They are small only where frames cannot share threads.
constexpr int kPixelsPerStrip = 500'000;
constexpr int kPixelsPerStripAlone = 56'000;

}  // namespace

Planner::Planner(const Source& source, const GifOptions& options)
    : info_(source.animation().info()),
      options_(options),
      runs_ahead_(info_.frames > 2 &&
                  !(source.preview().has_clear && source.preview().has_too_many_colors)),
      tables_(source, options),
      canvas_(info_.drawn_size, kClear) {}

bool Planner::add(std::shared_ptr<SourceFrame>& frame, int delay, Painting& painting) {
  if (current_ && delay_ + delay <= kMaxDelay && frame->image == current_->image) {
    delay_ += delay;
    return false;
  }
  const bool planned = current_ != nullptr;
  if (planned) plan_current(frame, painting);
  // Some decoders carry the last picture into the next play, so it will make way for the first.
  if (!planned && frame->has_clear && info_.plays != 1) first_ = frame;
  previous_.swap(current_);
  current_.swap(frame);
  delay_ = delay;
  return planned;
}

void Planner::finish(Painting& painting) { plan_current(first_, painting); }

void Planner::plan_current(const std::shared_ptr<SourceFrame>& next, Painting& painting) {
  const bool exact = tables_.can_hold(*current_);
  const Loss loss = exact_loss(options_);
  // An exact frame cannot keep pixels that were only close, and under a limit on colours no frame
  // can keep those of another table.
  const bool afresh =
      exact ? !was_exact_ && loss.tolerance == 0 : was_exact_ && options_.colors < kMaxColors;
  painting.plan = {.frame = current_,
                   .previous = afresh ? nullptr : previous_,
                   .next = next,
                   .canvas = canvas_.view(),
                   .loss = loss,
                   .enlarged = info_.scale != Scale{},
                   .pixels_per_strip = runs_ahead_ ? kPixelsPerStrip : kPixelsPerStripAlone};

  Patch& patch = painting.patch;
  patch.delay = delay_;
  patch.noisy = current_->noisy;
  const int pixels =
      outline({painting.plan.previous.get(), cleared_, *current_, next.get()}, patch);
  if (exact) {
    patch.table = tables_.exact_for(*current_, patch.rect);
  } else {
    plan_fitted_colors(std::max(pixels, 1), painting);
  }
  if (patch.table->transparent() == kNoSymbol) span_whole_rect(patch);
  if (options_.quality) patch.table->find_neighbors();

  cleared_ = patch.clear_after ? patch.rect : Rect{};
  was_exact_ = exact;
  ++planned_;
}

void Planner::plan_fitted_colors(int pixels, Painting& painting) {
  const Rect rect = painting.patch.rect;
  // Unchanged pixels stay as they are, so the sample leaves them out.
  std::optional<ConstImageView> except;
  if (painting.plan.previous) except = painting.plan.previous->image.view().crop(rect);
  const double share = std::max(pixels / static_cast<double>(rect.size().area()), 1.0 / 16);
  const auto sample = [&](int count) {
    const auto places = static_cast<int>(count / share);
    return ColorSample{typical_colors(current_->image.view().crop(rect), places, planned_, except),
                       current_->range};
  };
  const Character character{current_->noisy, painting.plan.enlarged};
  const auto [table, error] = tables_.fitted_for({sample, pixels, character, colors_to_restore()});
  painting.patch.table = table;
  painting.plan.loss = fitted_loss(options_, error, character);
  if (!options_.dither) return;
  if (table != dithered_table_)
    ditherer_ = std::make_shared<Ditherer>(table->colors(), *options_.dither);
  dithered_table_ = table;
  painting.plan.ditherer = ditherer_;
}

std::vector<Pixel> Planner::colors_to_restore() const {
  if (cleared_.empty() || runs_ahead_) return {};
  Image restored(canvas_.view().crop(cleared_));
  for (int y = 0; y < cleared_.height; ++y) {
    const Pixel* now = &current_->image.at(cleared_.x, cleared_.y + y);
    const Pixel* before = &previous_->image.at(cleared_.x, cleared_.y + y);
    const std::span<Pixel> row = restored.row(y);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const Pixel unchanged = now[x] == before[x] ? now[x] : kClear;
      row[x] = (row[x] | kAlphaMask) * static_cast<Pixel>(unchanged != kClear);
    }
  }
  return distinct_colors(restored.view(), kMaxColors).value_or(std::vector<Pixel>{});
}

}  // namespace mode13::gif
