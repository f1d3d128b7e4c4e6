#include "codec/png/color_survey.hpp"

#include <atomic>
#include <iterator>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"

namespace mode13 {

void ColorSurvey::add(const ColorSurvey& other) {
  opaque = opaque && other.opaque;
  std::vector<Pixel> both;
  std::ranges::set_union(colors, other.colors, std::back_inserter(both));
  too_many = too_many || other.too_many || both.size() > kMaxColors;
  if (too_many) both.clear();
  colors = std::move(both);
}

ColorSurvey survey_colors(ConstImageView pixels) {
  constexpr int kPixelsPerBand = 1 << 18;
  const int rows = ceil_div(kPixelsPerBand, pixels.width);
  std::vector<ColorSurvey> bands(ceil_div(pixels.height, rows));
  std::atomic<bool> too_many{false};
  parallel_ranges(pixels.height, rows, [&](int begin, int end) {
    const ConstImageView part = pixels.rows(begin, end - begin);
    ColorSurvey& band = bands[begin / rows];
    if (!too_many) band.colors = find_few_colors(part);
    std::ranges::sort(band.colors);
    band.too_many = band.colors.empty();
    if (band.too_many) too_many = true;
    band.opaque = band.too_many ? is_opaque(part) : band.colors.front() >= kAlphaMask;
  });
  ColorSurvey all;
  for (const ColorSurvey& band : bands) all.add(band);
  return all;
}

}  // namespace mode13
