#include "output/gif/quality.hpp"

#include "core/math.hpp"

namespace mode13::gif {
namespace {

int tolerance_at(int quality) {
  const int below = 100 - quality;
  return static_cast<int>(below + 15 * (portable_exp2(below / 10.0) - 1));
}

}  // namespace

Loss exact_loss(const GifOptions& options) {
  const int tolerance = tolerance_at(options.quality.value_or(100));
  return {tolerance, tolerance == 0 || options.dither ? 0 : 48, 0};
}

Loss fitted_loss(const GifOptions& options, double table_error) {
  if (options.dither) return exact_loss(options);
  const int coarseness = table_error > 12 ? 2 : table_error > 3 ? 1 : 0;
  return {tolerance_at(options.quality.value_or(kDefaultQuality)), 48, coarseness};
}

}  // namespace mode13::gif
