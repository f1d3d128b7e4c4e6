#include "codec/png/png_layout.hpp"

#include <tuple>

#include "core/random.hpp"

namespace mode13 {
namespace {

/// `preferred`, with any transparent colours of `used` added; or nothing if it lacks another.
std::vector<Pixel> palette_in_given_order(std::span<const Pixel> used,
                                          std::span<const Color> preferred) {
  if (preferred.empty() || preferred.size() > ColorSurvey::kMaxColors) return {};
  std::vector<Pixel> palette;
  for (const Color color : preferred) palette.push_back(pack(color));
  for (const Pixel color : used) {
    if (std::ranges::find(palette, color) != palette.end()) continue;
    if (unpack(color).a != 0) return {};
    if (palette.size() < ColorSurvey::kMaxColors) {
      palette.push_back(color);
      continue;
    }
    // A full palette gives up its last entry that no pixel needs. As the colours fit, there is one.
    auto spare = palette.end() - 1;
    while (std::ranges::binary_search(used, *spare) &&
           std::ranges::find(palette, *spare) == spare) {
      --spare;
    }
    *spare = color;
  }
  return palette;
}

/// Transparent first, which keeps the list of alphas short; then from dark to light, which gives
/// shading indices that the filters can predict.
std::vector<Pixel> palette_by_lightness(std::vector<Pixel> colors) {
  std::ranges::sort(colors, {}, [](Pixel pixel) {
    const Color c = unpack(pixel);
    return std::tuple(c.a, 3 * c.r + 6 * c.g + c.b, pixel);
  });
  return colors;
}

/// Two colours collide under at most one multiplier in 32768, so a few tries find one that works.
PerfectHash perfect_hash(std::span<const Pixel> palette) {
  PerfectHash hash{0, Bytes(1 << (32 - PerfectHash::kShift))};
  const auto slot = [&](Pixel color) -> std::uint8_t& {
    return hash.indices[color * hash.multiplier >> PerfectHash::kShift];
  };
  Random random(0, "palette hash");
  do {
    hash.multiplier = static_cast<std::uint32_t>(random.next()) | 1;
    for (std::size_t i = palette.size(); i-- > 0;) slot(palette[i]) = static_cast<std::uint8_t>(i);
  } while (
      !std::ranges::all_of(palette, [&](Pixel color) { return palette[slot(color)] == color; }));
  return hash;
}

}  // namespace

PngLayout::PngLayout(const ColorSurvey& survey, std::span<const Color> preferred) {
  if (survey.too_many) {
    format_ = {survey.opaque ? PngColor::kRgb : PngColor::kRgba, 8};
    return;
  }
  palette_ = palette_in_given_order(survey.colors, preferred);
  if (palette_.empty()) palette_ = palette_by_lightness(survey.colors);
  format_ = {PngColor::kIndexed, 1};
  while (std::size_t{1} << format_.depth < palette_.size()) format_.depth *= 2;
  hash_ = perfect_hash(palette_);
}

}  // namespace mode13
