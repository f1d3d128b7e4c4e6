#pragma once

#include "effects/mesh/raster/layout.hpp"

namespace mode13::raster {

/// The most rows that are drawn in one go, and the most lanes in a vector.
inline constexpr int kSliceRows = 32;
inline constexpr int kMostLanes = 16;

/// A triangle that reaches the rows being drawn.
struct Face {
  ScreenTriangle corners;
  std::uint32_t triangle;
  const PlacedPart* part;
  const Piece* piece;  ///< Null unless it was clipped.
};

/// Consecutive fragments of one face, or of one line.
struct Run {
  const Face* face;
  Basis basis;
  std::array<std::uint8_t, 3> corners;  ///< Those of the face that the basis is for.
  int end;
};

/// Samples of one part that wait to be shaded. Packed together, they fill every lane of a vector
/// however small their triangles are.
struct Fragments {
  static constexpr int kEnough = 256;
  static constexpr int kRoom = kEnough + (kSliceRows + 1) * kMostLanes;
  static constexpr int kMostRuns = 64;

  static std::int32_t place(int x, int y) { return x | y << 16; }
  static int x_of(std::int32_t place) { return place & 0xffff; }
  static int y_of(std::int32_t place) { return place >> 16; }

  const PlacedPart* part = nullptr;
  int count = 0;
  int run_count = 0;
  std::array<Run, kMostRuns> runs;
  alignas(64) std::array<std::int32_t, kRoom> places;

  // What shading gives.
  alignas(64) std::array<float, kRoom> depths;
  alignas(64) std::array<Pixel, kRoom> colors;
};

/// Fills in depths and colours. Alpha is 0 or 255 unless the part is blended.
void shade(const Shot& shot, Fragments& fragments);

}  // namespace mode13::raster
