#include "effects/morph/morph.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/parallel.hpp"
#include "dots/change.hpp"
#include "effects/morph/pictures.hpp"

namespace mode13 {
namespace {

/// In pixels. With these limits every place on the lattice is exact in a float.
constexpr int kMaxLatticeSide = 1'000'000;
constexpr int kMaxLatticeOffset = 100'000;

struct MorphParams final : EffectParams {
  MorphPictures pictures;
  int cell = 6;
  std::optional<Animated<double>> dot;
  Animated<Vec2> offset;
  Choreography choreography;
  double hold = 0.25;
  std::optional<bool> loop;
  std::optional<Color> color_key;
  std::optional<Animated<Color>> color;

  void describe(Fields& fields) override {
    pictures.describe(fields);
    fields.add("cell", cell, "The pixels from one dot to the next.", {.min = 1, .max = kMaxSide});
    fields.add("dot", dot, "The side of a dot in pixels, at most `cell`.",
               {.min = 0, .max = kMaxSide, .when_left_out = "4, or `cell` if that is less"});
    fields.add("offset", offset, "Moves the pictures right and down from the middle, in pixels.",
               {.min = -kMaxLatticeOffset, .max = kMaxLatticeOffset});
    choreography.describe(fields);
    fields.add("hold", hold, "The fraction of each change that rests on its first picture.",
               {.min = 0, .max = 1});
    fields.add("loop", loop, "Whether the last picture leads back to the first.",
               {.when_left_out = "whether `playback` is `loop`"});
    fields.add("color_key", color_key, "Pixels of this colour make no dot.",
               {.when_left_out = "the background"});
    fields.add("color", color, "The colour of every dot.", {.when_left_out = "its pixel's"});
    fields.check(Fraction::nearest(hold) < 1, "hold", "it must be under 1, to leave time to move");
    fields.check(!dot || dot->curves[0].moves() || dot->at(0) <= cell, "dot",
                 fmt::format("a dot cannot be wider than its cell, which is {}", cell));
  }
  std::unique_ptr<Effect> build(const Stage& stage) override;
};

class MorphEffect final : public Effect {
 public:
  MorphEffect(MorphParams params, const Stage& stage)
      : params_(std::move(params)), stage_(stage), hold_(Fraction::nearest(params_.hold)) {
    const DotPictures pictures =
        params_.pictures.read(params_.color_key.value_or(stage.background));
    params_.pictures = {};
    const int cell = params_.cell;
    if (std::max(pictures.cells.width, pictures.cells.height) > kMaxLatticeSide / cell) {
      throw Error(fmt::format("the pictures times \"cell\" pass the limit of {} pixels a side",
                              kMaxLatticeSide));
    }
    const Lattice lattice = centered_lattice(pictures.cells, cell, stage, params_.offset);
    const std::vector<Dots>& dots = pictures.dots;
    const bool loop = params_.loop.value_or(stage.playback == Playback::kLoop);
    changes_.resize(dots.size() - (loop ? 0 : 1));
    parallel_for(change_count(), [&](int i) {
      changes_[i] = Change(dots[i], dots[(i + 1) % dots.size()], lattice, params_.choreography,
                           stage.seed, i);
    });
  }

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    const Fraction time = moment.t * change_count();
    const int index = std::min(static_cast<int>(time.floor()), change_count() - 1);
    const Fraction progress = std::clamp<Fraction>((time - index - hold_) / (1 - hold_), 0, 1);
    return changes_[index].at(progress, look_at(moment.t));
  }

  Timing timing() const override {
    const int steps = std::ranges::max_element(changes_, {}, &Change::steps)->steps();
    const std::int64_t each = std::min<std::int64_t>((steps / (1 - hold_)).ceil(), kMaxFrames + 1);
    const std::int64_t frames =
        change_count() * each + (stage_.playback == Playback::kOnce ? 1 : 0);
    return {static_cast<int>(std::min<std::int64_t>(frames, kMaxFrames + 1)), true};
  }

 private:
  int change_count() const { return static_cast<int>(changes_.size()); }

  DotLook look_at(Fraction t) const {
    constexpr double kUsualDot = 4;
    const int samples = stage_.samples;
    const auto in_samples = [&](double pixels) {
      return static_cast<int>(std::floor(pixels * samples + 0.5));
    };
    const int cell = params_.cell;
    const double dot = std::min<double>(params_.dot ? params_.dot->at(t) : kUsualDot, cell);
    const double inset = std::floor((cell - std::round(dot)) / 2);
    const Vec2 offset = params_.offset.at(t);
    DotLook look{stage_.size, in_samples(dot), in_samples(offset[0] + inset),
                 in_samples(offset[1] + inset)};
    if (params_.color) look.color = params_.color->at(t);
    return look;
  }

  MorphParams params_;
  Stage stage_;
  Fraction hold_;
  std::vector<Change> changes_;
};

std::unique_ptr<Effect> MorphParams::build(const Stage& stage) {
  return std::make_unique<MorphEffect>(std::move(*this), stage);
}

}  // namespace

std::unique_ptr<EffectParams> make_morph_params() { return std::make_unique<MorphParams>(); }

}  // namespace mode13
