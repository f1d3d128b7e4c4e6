#include "effects/sequence/sequence.hpp"

#include <fmt/format.h>

#include "effects/registry.hpp"
#include "effects/sequence/transition.hpp"

namespace mode13 {
namespace {

struct ShotParams {
  static constexpr std::string_view kName = "shot";
  EffectRecipe effect;
  double length = 1;
  std::variant<TransitionParams, TransitionType> transition;

  void describe(Fields& fields) {
    fields.add("effect", effect, "It has its own clock, from 0 to 1.", {.required = true});
    fields.add("length", length, "Its share of the time, beside the other shots' lengths.",
               {.min = 0.001, .max = 1e6});
    fields.add("transition", transition,
               "Leads into this shot: an object, or only its type. The first shot's comes from the "
               "last if `playback` is `loop`, and else from nothing.",
               {.when_left_out = "a cut"});
  }

  TransitionParams way_in() const {
    const auto* type = std::get_if<TransitionType>(&transition);
    return type != nullptr ? TransitionParams{*type} : std::get<TransitionParams>(transition);
  }
};

struct SequenceParams final : EffectParams {
  std::vector<ShotParams> shots;

  void describe(Fields& fields) override {
    fields.add("shots", shots, "In the order shown.", {.required = true, .min_items = 1});
  }
  std::unique_ptr<Effect> build(const Stage& stage) override;
};

/// What comes before the first shot of a sequence that does not loop.
class Blank final : public Effect, public Drawing {
 public:
  std::unique_ptr<Drawing> prepare(const Moment& /*moment*/) const override {
    return std::make_unique<Blank>();
  }
  void draw(Band /*band*/) const override {}
};

class SequenceEffect final : public Effect {
 public:
  SequenceEffect(const std::vector<ShotParams>& shots, std::vector<std::unique_ptr<Effect>> effects,
                 const Stage& stage)
      : effects_(std::move(effects)),
        playback_(stage.playback),
        closes_(shots.front().way_in().type != TransitionType::kCut) {
    for (const ShotParams& shot : shots) {
      starts_.push_back(starts_.back() + Fraction::nearest(shot.length));
    }
    const Effect* before = playback_ == Playback::kLoop ? effects_.back().get() : &blank_;
    for (int i = 0; i < std::ssize(shots); ++i) {
      transitions_.emplace_back(shots[i].way_in(), *before, *effects_[i], stage, i);
      before = effects_[i].get();
    }
  }

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    const Fraction time = moment.t * starts_.back();
    const auto end = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, time);
    const Fraction clock = std::clamp<Fraction>((time - end[-1]) / (end[0] - end[-1]), 0, 1);
    return transitions_[end - starts_.begin() - 1].prepare(moment.at(clock));
  }

  Timing timing() const override {
    Timing all{.moves = true};
    for (std::size_t i = 0; i < effects_.size(); ++i) {
      const Timing own = effects_[i]->timing();
      // A transition into the first shot leads back from wherever the others end.
      all.one_way = all.one_way || (own.one_way && !closes_);
      if (own.frames) all.frames = std::max(all.frames.value_or(1), frames_to_give(i, *own.frames));
    }
    return all;
  }

 private:
  /// The fewest frames in all of which shot `index` gets `frames`.
  int frames_to_give(std::size_t index, int frames) const {
    // With `once`, the frame at t = 1 is one more than the intervals, and the last shot has it.
    const int final_frame = playback_ == Playback::kOnce ? 1 : 0;
    const int intervals = frames - (index + 1 == effects_.size() ? final_frame : 0);
    const Fraction needed = starts_.back() / (starts_[index + 1] - starts_[index]) * intervals;
    return static_cast<int>(std::min<std::int64_t>(needed.ceil(), kMaxFrames + 1)) + final_frame;
  }

  Blank blank_;
  std::vector<std::unique_ptr<Effect>> effects_;
  std::vector<Transition> transitions_;
  std::vector<Fraction> starts_{0};  ///< Of each shot, then the end, in units of `length`.
  Playback playback_;
  bool closes_;
};

std::unique_ptr<Effect> SequenceParams::build(const Stage& stage) {
  Stage own = stage;
  own.frames.reset();  // The scene's frames do not fall evenly on a shot's clock.
  std::vector<std::unique_ptr<Effect>> effects;
  std::size_t dot_cells = 0;
  for (const ShotParams& shot : shots) {
    effects.push_back(shot.effect.build(own));
    const TransitionParams way_in = shot.way_in();
    if (way_in.type == TransitionType::kMorph) dot_cells += way_in.cells_on(stage).area();
  }
  if (dot_cells > kMaxDotCells) {
    throw Error(
        fmt::format("the morph transitions pass the limit of {} million cells in all; "
                    "give them a larger \"cell\"",
                    kMaxDotCells / 1'000'000));
  }
  if (std::ranges::any_of(effects, std::logical_not{})) return nullptr;
  return std::make_unique<SequenceEffect>(shots, std::move(effects), stage);
}

}  // namespace

std::unique_ptr<EffectParams> make_sequence_params() { return std::make_unique<SequenceParams>(); }

}  // namespace mode13
