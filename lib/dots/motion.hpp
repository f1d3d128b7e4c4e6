#pragma once

#include <cstdint>

#include "mode13/image.hpp"

namespace mode13 {

enum class Motion {
  kManhattan,
  kStraight,
  kDiagonal,
  kArc,
  kSpiral,
  kExplode,
  kImplode,
  kRain,
  kWave,
  kBounce,
  kRandom  ///< Stands for one of the others.
};

/// Whether dots hop from cell to cell, one a step, rather than glide.
constexpr bool hops(Motion motion) {
  return motion == Motion::kManhattan || motion == Motion::kDiagonal;
}

/// Where each dot goes, in cells. Floats hold these whole numbers exactly.
struct Journeys {
  Buffer<float> from_x, from_y, to_x, to_y;
  Buffer<float> wait;  ///< The steps that pass before it sets off.
  Buffer<Pixel> from_color, to_color;
};

/// The cells that dots appear in.
struct Lattice {
  Size cells;
  int cell = 1;  ///< Its side, in samples.
  int x = 0;     ///< Of the corner of cell (0, 0), in samples.
  int y = 0;

  /// The columns and rows just outside the frame.
  int left = -1;
  int right = 0;
  int above = -1;
  int below = 0;
};

/// A change at one moment.
struct Flight {
  Motion motion;
  Lattice lattice;
  float step;
  float progress;  ///< Of the whole change, from 0 to 1.
  float glide;     ///< The steps that a gliding dot takes.
};

/// The corners of dots, in samples, and their colours.
struct PlacedDots {
  explicit PlacedDots(int count) : x(count), y(count), color(count) {}

  Buffer<std::int32_t> x, y;
  Buffer<Pixel> color;
};

/// Fills `placed` from the journeys that start at index `first`.
void place_dots(const Journeys& journeys, int first, const Flight& flight, PlacedDots& placed);

}  // namespace mode13
