#pragma once

#include <optional>
#include <vector>

#include "mode13/image.hpp"

// What colours a picture has.
namespace mode13 {

/// Its different pixel values in order of appearance, or nothing if there are more than `limit`,
/// which is at most 256.
std::optional<std::vector<Pixel>> distinct_colors(ConstImageView image, int limit);

/// What a palette is fitted to. Both lists hold opaque colours.
struct ColorSample {
  /// Pixels picked evenly, so a colour's count follows its area.
  std::vector<Pixel> typical;
  /// A pixel from each 16 x 16 x 16 cube of colour space that is used, however little.
  std::vector<Pixel> range;

  void add(const ColorSample& other);
};

/// An estimate of the share of pixels that differ visibly from the next in their row.
double share_of_edges(ConstImageView image);

/// The `range` of a `ColorSample`.
std::vector<Pixel> color_range(ConstImageView image);

/// The `typical` pixels at about `count` places, less those that are transparent or, if there is
/// an `except` of the same size, equal to it. Each `seed` picks other places.
std::vector<Pixel> typical_colors(ConstImageView image, int count, int seed,
                                  std::optional<ConstImageView> except = {});

}  // namespace mode13
