#include "dots/change.hpp"

#include <cmath>

#include "core/math.hpp"

namespace mode13 {
namespace {

/// A glide takes a step for each cell of the longest way, within these bounds.
constexpr int kShortestGlide = 24;
constexpr int kLongestGlide = 72;

int floor_of(double value) { return static_cast<int>(std::floor(value)); }

/// These are figures of the whole crowd, which a long stagger would pull apart.
bool moves_as_one(Motion motion) {
  return motion == Motion::kSpiral || motion == Motion::kExplode || motion == Motion::kImplode;
}

/// Gives each extra dot a partner of its colour, in its row, just outside the frame.
void add_outsiders(Dots& fewer, const Dots& more, const Lattice& lattice, bool nearer_side,
                   Random& random) {
  fewer.reserve(more.size());
  for (const Dot& dot : std::span(more).subspan(fewer.size())) {
    const bool left =
        nearer_side ? dot.x - lattice.left <= lattice.right - dot.x : random.below(2) == 0;
    fewer.push_back({left ? lattice.left : lattice.right, dot.y, dot.color});
  }
}

}  // namespace

void Choreography::describe(Fields& fields) {
  fields.add("motion", motion,
             "How dots travel. `random` picks one of the others for each change.");
  fields.add("pairing", pairing, "Which dot of the next picture each dot becomes.");
  fields.add("stagger", stagger, "How many more dots set off at each step.",
             {.min = 1, .when_left_out = "the dots over 128, rounded up, and at least 2"});
  fields.add("seed", seed, "For every random choice.", {.when_left_out = "the scene's"});
}

Lattice centered_lattice(Size cells, int cell, const Stage& stage, const Animated<Vec2>& offset) {
  struct Axis {
    int corner, before, after;
  };
  const auto lay_out = [&](int count, int samples, Interval shift) {
    const int pixels = samples / stage.samples;
    const int corner = floor_of((pixels - 1.0 * count * cell) / 2);
    return Axis{corner * stage.samples, floor_of(-(corner + shift.high) / cell) - 1,
                -floor_of((corner + shift.low - pixels) / cell)};
  };
  const Axis x = lay_out(cells.width, stage.size.width, offset.curves[0].bounds());
  const Axis y = lay_out(cells.height, stage.size.height, offset.curves[1].bounds());
  return {cells, cell * stage.samples, x.corner, y.corner, x.before, x.after, y.before, y.after};
}

Change::Change(Dots from, Dots to, const Lattice& lattice, const Choreography& plan, int scene_seed,
               int index)
    : lattice_(lattice),
      motion_(plan.motion),
      from_count_(static_cast<int>(from.size())),
      to_count_(static_cast<int>(to.size())) {
  const int seed = plan.seed.value_or(scene_seed);
  if (motion_ == Motion::kRandom) {
    Random choice(seed, "dot motion " + std::to_string(index));
    motion_ = static_cast<Motion>(choice.below(static_cast<int>(Motion::kRandom)));
  }
  Random random(seed, "dot pairing " + std::to_string(index));
  pair_dots(from, to, plan.pairing, random);
  const bool growing = from.size() < to.size();
  add_outsiders(growing ? from : to, growing ? to : from, lattice,
                plan.pairing == Pairing::kNearest, random);

  const int usual_stagger = std::max(2, ceil_div(std::max(from_count_, to_count_), 128));
  const std::int64_t stagger = plan.stagger.value_or(usual_stagger);
  plan_journeys(from, to, moves_as_one(motion_) ? 4 * stagger : stagger);
  count_steps();
}

void Change::plan_journeys(const Dots& from, const Dots& to, std::int64_t per_step) {
  const auto each = [&](auto& values, const auto& value_of) {
    values.resize(from.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value_of(i);
  };
  each(journeys_.from_x, [&](auto i) { return from[i].x; });
  each(journeys_.from_y, [&](auto i) { return from[i].y; });
  each(journeys_.from_color, [&](auto i) { return from[i].color; });
  each(journeys_.to_x, [&](auto i) { return to[i].x; });
  each(journeys_.to_y, [&](auto i) { return to[i].y; });
  each(journeys_.to_color, [&](auto i) { return to[i].color; });
  each(journeys_.wait, [&](auto i) { return i / per_step; });
}

void Change::count_steps() {
  const Journeys& all = journeys_;
  float longest = 0;
  float last_arrival = 0;
  for (std::size_t i = 0; i < all.wait.size(); ++i) {
    const float across = std::abs(all.to_x[i] - all.from_x[i]);
    const float down = std::abs(all.to_y[i] - all.from_y[i]);
    const float length = motion_ == Motion::kManhattan ? across + down : std::max(across, down);
    longest = std::max(longest, length);
    if (length > 0) last_arrival = std::max(last_arrival, all.wait[i] + length);
  }
  if (all.wait.empty()) return;
  if (!hops(motion_)) {
    glide_ = std::clamp(static_cast<int>(longest), kShortestGlide, kLongestGlide);
    steps_ = static_cast<int>(all.wait.back()) + glide_;
  } else if (longest > 0) {
    steps_ = static_cast<int>(last_arrival);
  } else if (all.from_color != all.to_color) {
    steps_ = kShortestGlide;  // Nothing moves, but the colours need time to blend.
  }
}

std::unique_ptr<Drawing> Change::at(Fraction progress, const DotLook& look) const {
  constexpr float kAfterAll = 1e12F;
  const Fraction exact_step = progress * steps_;
  const double step = hops(motion_) ? static_cast<double>(exact_step.floor()) : exact_step.value();
  Flight flight{motion_, lattice_, static_cast<float>(step), static_cast<float>(step / steps_),
                static_cast<float>(glide_)};
  int count = std::max(from_count_, to_count_);
  // At rest the extras, which come last, are not drawn at all.
  if (progress == 0 || progress == 1) {
    count = progress == 0 ? from_count_ : to_count_;
    flight.motion = Motion::kManhattan;
    flight.step = progress == 0 ? 0 : kAfterAll;
  }
  return std::make_unique<Swarm>(journeys_, count, flight, look);
}

}  // namespace mode13
