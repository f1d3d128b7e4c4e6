#include "output/gif/quality.hpp"

#include <algorithm>

#include "core/math.hpp"

// The numbers here come from plots of size against closeness: see bench/gif_quality.sh.
namespace mode13::gif {
namespace {

constexpr int kDefaultTolerance = 56;
constexpr int kEnlargedTolerance = 8;
constexpr int kLastingWeight = 6;
constexpr int kSearchFeedback = 40;
constexpr int kMostFeedback = 48;
constexpr int kMostCoarseness = 2;

/// 0 at quality 100, 25 at 90, and about twice as much for each ten below.
int tolerance_at(int quality) {
  const int below = 100 - quality;
  return below + static_cast<int>(15 * (portable_exp2(below / 10.0) - 1));
}

}  // namespace

Enough enough_colors(const GifOptions& options, Character character) {
  if (options.quality) return {1, std::max(0, tolerance_at(*options.quality) - 200) / 32.0};
  if (character.enlarged || options.dither) return {};
  // Fine detail hides the loss of a few colours, and no eye sees an error under half a level.
  return character.noisy ? Enough{168, 36} : Enough{16, 0.4};
}

Loss exact_loss(const GifOptions& options) {
  const int tolerance = tolerance_at(options.quality.value_or(100));
  if (tolerance == 0) return {};
  return {tolerance, kLastingWeight, options.dither ? 0 : kSearchFeedback, 0,
          Effort::kWholeStrings};
}

Loss fitted_loss(const GifOptions& options, double table_error, Character character) {
  if (options.dither) return exact_loss(options);
  const int coarseness = table_error > 20 ? kMostCoarseness : table_error > 3 ? 1 : 0;
  // The further apart the table's colours are, the more dither it takes to hide their bands.
  const int feedback = table_error > 60 ? kMostFeedback : table_error > 3 ? 42 : 30;
  if (options.quality) {
    return {tolerance_at(*options.quality), kLastingWeight, std::max(feedback, kSearchFeedback),
            coarseness, Effort::kWholeStrings};
  }
  if (character.enlarged) {
    return {kEnlargedTolerance, kLastingWeight, feedback / 2, coarseness / 2, Effort::kNextPixel};
  }
  // In fine detail a search for longer strings would double the time to save a sixth of the size.
  if (character.noisy && table_error > 8) {
    return {kDefaultTolerance, kLastingWeight, kMostFeedback, kMostCoarseness, Effort::kNone};
  }
  return {kDefaultTolerance, kLastingWeight, feedback, coarseness, Effort::kNextPixel};
}

}  // namespace mode13::gif
