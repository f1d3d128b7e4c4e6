#include "effects/sequence/transition.hpp"

#include <fmt/format.h>

#include "core/math.hpp"
#include "core/pixels.hpp"
#include "effects/sequence/dissolve.hpp"
#include "effects/sequence/mosaic.hpp"

namespace mode13 {
namespace {

using DrawingPointer = std::unique_ptr<Drawing>;

/// Two drawings, each over its own copy of what lies beneath, then merged.
class MergedDrawing final : public Drawing {
 public:
  /// Changes `band`, which shows the first drawing, by taking from the second.
  using Merge = std::function<void(Band band, ConstImageView second)>;

  MergedDrawing(DrawingPointer first, DrawingPointer second, Merge merge)
      : first_(std::move(first)), second_(std::move(second)), merge_(std::move(merge)) {}

  bool opaque() const override { return first_->opaque() && second_->opaque(); }

  void draw(Band band) const override {
    Image copy = second_->opaque() ? Image(band.pixels.size()) : Image(ConstImageView(band.pixels));
    first_->draw(band);
    second_->draw({copy.view(), band.top});
    merge_(band, copy.view());
  }

 private:
  DrawingPointer first_, second_;
  Merge merge_;
};

MergedDrawing::Merge fading(Fraction progress) {
  return [amount = progress.value()](Band band, ConstImageView second) {
    for (int y = 0; y < second.height; ++y) cross_fade(band.pixels.row(y), second.row(y), amount);
  };
}

MergedDrawing::Merge wiping(Fraction progress, WipeDirection direction, Size frame) {
  const auto across = static_cast<int>((progress * frame.width).round());
  const auto down = static_cast<int>((progress * frame.height).round());
  const std::array wiped_by_direction{
      Rect{0, 0, across, frame.height}, Rect{frame.width - across, 0, across, frame.height},
      Rect{0, 0, frame.width, down}, Rect{0, frame.height - down, frame.width, down}};
  return
      [wiped = wiped_by_direction[static_cast<int>(direction)]](Band band, ConstImageView second) {
        const int bottom = std::min(band.bottom(), wiped.y + wiped.height);
        for (int y = std::max(band.top, wiped.y); y < bottom; ++y) {
          std::ranges::copy(second.row(y - band.top).subspan(wiped.x, wiped.width),
                            band.row(y).begin() + wiped.x);
        }
      };
}

MergedDrawing::Merge dissolving(Fraction progress, int cell, std::uint32_t dice) {
  return [=, amount = progress.value()](Band band, ConstImageView second) {
    dissolve(second, {amount, cell, dice}, band.pixels, band.top);
  };
}

}  // namespace

void TransitionParams::describe(Fields& fields) {
  fields.add("type", type, "How the shot replaces the picture on which the previous one ended.",
             {.required = true});
  fields.add("length", length, "The fraction of the shot that it takes.", {.min = 0, .max = 1});
  fields.add("direction", direction, "Which way the edge of a `wipe` moves.");
  fields.add("cell", cell, "The side of a square of `dissolve` or a dot of `morph`, in pixels.",
             {.min = 1,
              .max = kMaxSide,
              .when_left_out = "1 for `dissolve`; for `morph`, the height over 60, rounded up"});
  choreography.describe(fields);

  const auto only_if = [&](bool used, std::string_view key) {
    fields.check(used || !fields.has(key), key,
                 fmt::format("a {} does not use this key", names_of(type)[static_cast<int>(type)]));
  };
  const bool morph = type == TransitionType::kMorph;
  only_if(type == TransitionType::kWipe, "direction");
  for (const char* key : {"cell", "seed"}) only_if(morph || type == TransitionType::kDissolve, key);
  for (const char* key : {"motion", "pairing", "stagger"}) only_if(morph, key);
}

int TransitionParams::cell_on(const Stage& stage) const {
  constexpr int kUsualDotRows = 60;
  if (type != TransitionType::kMorph) return cell.value_or(1);
  return cell.value_or(ceil_div(stage.size.height / stage.samples, kUsualDotRows));
}

Size TransitionParams::cells_on(const Stage& stage) const {
  const int side = cell_on(stage) * stage.samples;
  return {ceil_div(stage.size.width, side), ceil_div(stage.size.height, side)};
}

Transition::Transition(const TransitionParams& params, const Effect& before, const Effect& shot,
                       const Stage& stage, int index)
    : params_(params),
      before_(&before),
      shot_(&shot),
      stage_(stage),
      length_(params.type == TransitionType::kCut ? 0 : Fraction::nearest(params.length)),
      dice_(static_cast<std::uint32_t>(
          Random(params.choreography.seed.value_or(stage.seed), "dissolve").next() + index)) {
  if (params.type != TransitionType::kMorph || length_ == 0) return;
  const Lattice lattice = centered_lattice(params.cells_on(stage), params.cell_on(stage), stage);
  // The dots land on what the shot shows when the transition ends.
  Dots from = mosaic_of(before, Moment(1), lattice, stage);
  Dots to = mosaic_of(shot, Moment(length_), lattice, stage);
  dots_ = Change(std::move(from), std::move(to), lattice, params.choreography, stage.seed, index);
}

DrawingPointer Transition::prepare(const Moment& moment) const {
  if (moment.t >= length_) return shot_->prepare(moment);
  const Fraction progress = moment.t / length_;
  if (progress == 0) return before_->prepare(moment.at(1));
  if (params_.type == TransitionType::kMorph) return prepare_dots(moment, progress);

  MergedDrawing::Merge merge = fading(progress);
  if (params_.type == TransitionType::kWipe) {
    merge = wiping(progress, params_.direction, stage_.size);
  } else if (params_.type == TransitionType::kDissolve) {
    merge = dissolving(progress, params_.cell_on(stage_) * stage_.samples, dice_);
  }
  return std::make_unique<MergedDrawing>(before_->prepare(moment.at(1)), shot_->prepare(moment),
                                         std::move(merge));
}

DrawingPointer Transition::prepare_dots(const Moment& moment, Fraction progress) const {
  DrawingPointer dots = dots_.at(progress, {stage_.size, params_.cell_on(stage_) * stage_.samples});
  // Dots are coarser than the pictures, so each end is a short fade rather than a jump.
  const Fraction edge(1, 8);
  if (progress < edge) {
    return std::make_unique<MergedDrawing>(before_->prepare(moment.at(1)), std::move(dots),
                                           fading(progress / edge));
  }
  if (progress > 1 - edge) {
    return std::make_unique<MergedDrawing>(shot_->prepare(moment), std::move(dots),
                                           fading((1 - progress) / edge));
  }
  return dots;
}

}  // namespace mode13
