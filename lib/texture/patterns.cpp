#include "texture/patterns.hpp"

#include <cmath>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"

namespace mode13 {
namespace {

/// Which of `cells` even cells along `length` texels holds a texel, and how far into it that is.
struct CellPlace {
  int cell;
  int offset;
};

CellPlace cell_of(int texel, int length, int cells) {
  const int cell = static_cast<int>(std::int64_t{texel} * cells / length);
  return {cell, texel - static_cast<int>((std::int64_t{cell} * length + cells - 1) / cells)};
}

class PatternPainter {
 public:
  explicit PatternPainter(const PatternSpec& spec)
      : spec_(spec), salt_(Random(spec.seed, "pattern").next()) {}

  int level(int x, int y) const {
    const CellPlace across = cell_of(x, spec_.size.width, spec_.cells[0]);
    const CellPlace down = cell_of(y, spec_.size.height, spec_.cells[1]);
    const double u = (x + 0.5) / spec_.size.width;
    const double v = (y + 0.5) / spec_.size.height;
    switch (spec_.pattern) {
      case Pattern::kChecker: return pick(across.cell + down.cell);
      case Pattern::kBricks: return brick(x, down);
      case Pattern::kGrid: return pick(std::min(across.offset, down.offset) < spec_.line ? 1 : 0);
      case Pattern::kStripes: return pick(static_cast<int>(along(u, v)));
      case Pattern::kXor: return blend((byte_of(u, 0) ^ byte_of(v, 1)) / 255.0);
      case Pattern::kNoise: return blend(fractal_noise(u, v));
      case Pattern::kPlasma: return blend(plasma(u * spec_.cells[0], v * spec_.cells[1]));
      case Pattern::kGradient: break;
    }
    // There and back again, so that it tiles.
    const double place = along(u, v);
    return blend(1 - std::abs(1 - 2 * (place - std::floor(place))));
  }

 private:
  int pick(int index) const { return index % spec_.colors * kLevelStep; }

  int blend(double amount) const {
    return static_cast<int>(
        std::lround(std::clamp(amount, 0.0, 1.0) * (spec_.colors - 1) * kLevelStep));
  }

  double along(double u, double v) const {
    return (spec_.direction == Direction::kDown ? 0 : u * spec_.cells[0]) +
           (spec_.direction == Direction::kAcross ? 0 : v * spec_.cells[1]);
  }

  int byte_of(double coordinate, int axis) const {
    return static_cast<int>(coordinate * spec_.cells[axis] * 256) % 256;
  }

  double random_at(std::uint64_t x, std::uint64_t y, std::uint64_t layer) const {
    return Random(salt_ + (x << 42) + (y << 20) + layer, {}).unit();
  }

  /// The second colour is the mortar; each brick takes one of the others.
  int brick(int x, CellPlace down) const {
    const int width = spec_.size.width;
    const int shift = down.cell % 2 * (width / spec_.cells[0] / 2);
    const CellPlace across = cell_of((x + shift) % width, width, spec_.cells[0]);
    if (std::min(across.offset, down.offset) < spec_.line) return pick(1);
    const int choice = static_cast<int>(random_at(across.cell, down.cell, 0) * (spec_.colors - 1));
    return pick(choice == 0 ? 0 : choice + 1);
  }

  double value_noise(double u, double v, int octave) const {
    const int columns = spec_.cells[0] << octave;
    const int rows = spec_.cells[1] << octave;
    const auto column = static_cast<int>(u * columns);
    const auto row = static_cast<int>(v * rows);
    const auto smooth = [](double a, double b, double s) {
      return a + (b - a) * s * s * (3 - 2 * s);
    };
    const auto along_row = [&](int y) {
      return smooth(random_at(column, y % rows, octave),
                    random_at((column + 1) % columns, y % rows, octave), u * columns - column);
    };
    return smooth(along_row(row), along_row(row + 1), v * rows - row);
  }

  double fractal_noise(double u, double v) const {
    constexpr int kOctaves = 4;
    constexpr double kContrast = 0.85;  // A sum of octaves huddles round its mean.
    double sum = 0;
    for (int i = 0; i < kOctaves; ++i) sum += (value_noise(u, v, i) - 0.5) / (1 << i);
    return 0.5 + kContrast * sum;
  }

  /// Sines that bend each other, all with whole periods.
  double plasma(double u, double v) const {
    const auto wave = [&](double turns, int i) { return sin_turns(turns + random_at(0, 0, i)); };
    const double sum =
        wave(u + wave(v, 0) / 5, 1) + wave(v + wave(2 * u, 2) / 8, 3) + wave(u + v, 4);
    return (1 + sin_turns(sum / 4)) / 2;
  }

  const PatternSpec& spec_;
  std::uint64_t salt_;
};

}  // namespace

std::array<int, 2> usual_cells(Pattern pattern) {
  switch (pattern) {
    case Pattern::kChecker: return {2, 2};
    case Pattern::kBricks: return {2, 4};
    case Pattern::kGrid:
    case Pattern::kStripes:
    case Pattern::kNoise: return {4, 4};
    default: return {1, 1};
  }
}

std::vector<Animated<Color>> usual_colors(Pattern pattern) {
  if (pattern == Pattern::kBricks) return {rgb(0xa8452f), rgb(0xcfc6b8), rgb(0x8f3826)};
  if (pattern == Pattern::kPlasma) return {rgb(0x1b0c5a), rgb(0xd6336c), rgb(0xffd43b)};
  return {kBlack, kWhite};
}

Levels draw_pattern(const PatternSpec& spec) {
  constexpr int kTexelsPerTask = 1 << 13;
  const PatternPainter painter(spec);
  Levels levels(spec.size);
  parallel_ranges(levels.height(), ceil_div(kTexelsPerTask, levels.width()), [&](int top, int end) {
    for (int y = top; y < end; ++y) {
      for (int x = 0; x < levels.width(); ++x) levels.at(x, y) = painter.level(x, y);
    }
  });
  return levels;
}

}  // namespace mode13
