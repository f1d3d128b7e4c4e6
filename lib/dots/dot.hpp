#pragma once

#include <vector>

#include "mode13/image.hpp"

namespace mode13 {

/// A lit cell of the lattice.
struct Dot {
  int x = 0;
  int y = 0;
  Pixel color = 0;
};

using Dots = std::vector<Dot>;

/// The pixels of `picture` that are neither transparent nor `key`, centred among `cells`.
Dots find_dots(ConstImageView picture, Color key, Size cells);

/// The cells of all the pictures of one morph, or of all the transitions of one sequence.
inline constexpr std::size_t kMaxDotCells = 40'000'000;

}  // namespace mode13
