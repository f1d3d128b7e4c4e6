#include "effects/raycaster/camera/moves.hpp"

#include <fmt/format.h>

#include "core/math.hpp"

namespace mode13::raycaster {
namespace {

constexpr double kStepSeconds = 1.0 / 240;

/// At great speeds steps are quicker, so that none cuts across a corner.
constexpr double kLongestStep = 0.1;

/// Less than anything that shows, and more than any rounding.
constexpr double kSlack = 1e-7;

/// A square, `radius` from its middle to each side, that moves along one axis at a time.
class Walker {
 public:
  Walker(const World& world, const Viewpoint& start, double radius, double duration)
      : world_(world),
        radius_(std::max(radius, 2 * kSlack)),
        duration_(duration),
        position_(start.position),
        walk_(start) {
    // One who touches a wall steps off it, so as to be plainly in one cell.
    const Vec2 middle = middle_of(world.standing_cell(position_).value_or(Cell{}));
    for (const int axis : {0, 1}) {
      if (cell_at(position_) == cell_at(middle)) break;
      position_[axis] =
          std::clamp(position_[axis], middle[axis] - 0.5 + kSlack, middle[axis] + 0.5 - kSlack);
    }
  }

  void stand(double seconds, double turn) {
    walk_.add(seconds, {position_, walk_.end().heading + turn});
  }

  void go(double seconds, double forward, double right) {
    const double heading = walk_.end().heading;
    const double sine = sin_degrees(heading);
    const double cosine = cos_degrees(heading);
    const Vec2 velocity{(forward * sine + right * cosine) / seconds,
                        (right * sine - forward * cosine) / seconds};
    const double step_seconds =
        std::min(kStepSeconds, seconds / std::abs(forward + right) * kLongestStep);
    // Steps that go the same way make one key, so memory follows the walls met and not the time.
    double keyed = 0;
    std::array<Progress, 2> last{};
    for (int step = 0; step * step_seconds < seconds; ++step) {
      const double time = step * step_seconds;
      const double length = std::min(step_seconds, seconds - time);
      const Vec2 from = position_;
      now_ = walk_.seconds() + time - keyed;
      const std::array progress{slide(0, velocity[0] * length), slide(1, velocity[1] * length)};
      if (step > 0 && progress != last) {
        walk_.add(time - keyed, {from, heading});
        keyed = time;
      }
      last = progress;
    }
    walk_.add(seconds - keyed, {position_, heading});
  }

  Walk take() { return std::move(walk_); }

 private:
  enum class Progress { kFree, kCutShort, kStuck };

  bool blocks(Cell cell) const {
    constexpr std::int64_t kTicks = 1 << 24;
    const Kind kind = world_.map().at(cell);
    if (world_.door_of(kind) < 0) return kind != 0;
    const Fraction t(static_cast<std::int64_t>(now_ / duration_ * kTicks), kTicks);
    return world_.doors()[world_.door_of(kind)].opening(t, position_) < kPassableOpening;
  }

  /// Whether the line of cells at `line` along `axis` is shut to the walker's width.
  bool barred(int axis, int line) const {
    const auto cell = [axis](int along, int across) {
      return axis == 0 ? Cell{along, across} : Cell{across, along};
    };
    const auto index = [](double coordinate) { return static_cast<int>(std::floor(coordinate)); };
    const double across = position_[1 - axis];
    for (int i = index(across - radius_ + kSlack); i <= index(across + radius_ - kSlack); ++i) {
      // A walk may start closer to a wall than its radius; that wall is no obstacle along it.
      const bool alongside = i != index(across) && blocks(cell(index(position_[axis]), i));
      if (!alongside && blocks(cell(line, i))) return true;
    }
    return false;
  }

  Progress slide(int axis, double distance) {
    const double from = position_[axis];
    const int sign = distance > 0 ? 1 : -1;
    const auto last = static_cast<int>(std::floor(from + distance + sign * radius_));
    for (auto line = static_cast<int>(std::floor(from)); distance != 0 && line != last;) {
      line += sign;
      if (!barred(axis, line)) continue;
      const double stop = sign > 0 ? line - radius_ : line + 1 + radius_;
      if ((stop - from) * sign <= 0) return Progress::kStuck;
      position_[axis] = stop;
      return Progress::kCutShort;
    }
    position_[axis] = from + distance;
    return Progress::kFree;
  }

  const World& world_;
  double radius_;
  double duration_;
  double now_ = 0;
  Vec2 position_;
  Walk walk_;
};

}  // namespace

void Move::describe(Fields& fields) {
  fields.add("forward", forward, "Cells to walk ahead; backward if negative.");
  fields.add("strafe", strafe, "Cells to step to the right; to the left if negative.");
  fields.add("turn", turn, "Degrees to turn to the right; to the left if negative.");
  fields.add("wait", wait, "Seconds to stand still.", {.min = 0});
  fields.at_most_one({"forward", "strafe", "turn", "wait"});
}

double Move::seconds(const Gait& gait) const {
  return std::abs(forward + strafe) / gait.speed + std::abs(turn) / gait.turn_speed + wait;
}

Walk play_moves(const World& world, const Viewpoint& start, const Located<std::vector<Move>>& moves,
                const Gait& gait) {
  double duration = 0;
  double cells = 0;
  for (const Move& move : moves.value) {
    duration += move.seconds(gait);
    cells += std::abs(move.forward + move.strafe);
  }
  check_walk_length(duration, moves.place);
  if (cells > kMaxMovedCells) {
    throw Error(moves.place, fmt::format("the moves cover {:.0f} cells; the limit is {:.0f}", cells,
                                         kMaxMovedCells));
  }
  Walker walker(world, start, gait.radius, duration);
  for (const Move& move : moves.value) {
    const double seconds = move.seconds(gait);
    if (move.forward + move.strafe != 0 && seconds > 0) {
      walker.go(seconds, move.forward, move.strafe);
    } else {
      walker.stand(seconds, move.turn);
    }
  }
  return walker.take();
}

}  // namespace mode13::raycaster
