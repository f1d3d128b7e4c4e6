#include "scene/scene_palette.hpp"

#include <algorithm>

#include "color/builtin_palettes.hpp"
#include "color/dither.hpp"
#include "color/quantize.hpp"
#include "core/parallel.hpp"

namespace mode13 {

constexpr auto names_of(Dither /*dither*/) {
  return names("none", "bayer", "blue_noise", "diffusion");
}

namespace {

std::vector<Pixel> packed(const std::vector<Color>& colors) {
  std::vector<Pixel> pixels(colors.size());
  std::ranges::transform(colors, pixels.begin(), pack);
  return pixels;
}

/// Looks at the same moments whatever `frames` is, so that a frame depends on its clock alone.
ColorSample sample_animation(Size size, bool moves, const ScenePalette::DrawAt& draw) {
  // Thirteenths fall in step with no usual rhythm, and include both ends.
  const int moments = moves ? 14 : 1;
  constexpr int kPlaces = 32768;
  std::vector<Image> frames(pipeline_slots(size.area() * sizeof(Pixel)));
  std::vector<ColorSample> parts(moments);
  const auto look = [&](int moment, int slot) {
    Image& frame = frames[slot];
    frame.resize(size);
    draw(Fraction(moment, 13), frame.view());
    for (Pixel& pixel : frame.values()) pixel = unpack(pixel).a < 128 ? 0 : pixel | kAlphaMask;
    std::optional<std::vector<Pixel>> all = distinct_colors(frame.view(), kMaxPaletteColors);
    if (all) std::erase(*all, 0);
    parts[moment] = {typical_colors(frame.view(), kPlaces / moments, moment),
                     all ? *all : color_range(frame.view())};
  };
  run_pipeline(moments, static_cast<int>(frames.size()), {{PipelineStage::kParallel, look}});
  ColorSample sample;
  for (const ColorSample& part : parts) sample.add(part);
  return sample;
}

}  // namespace

void ScenePalette::describe(Fields& top_level) {
  describe_palette(top_level, params_);
  top_level.add("dither", dither_,
                "How the palette's colours are mixed. Only `diffusion` may shimmer.");
}

void ScenePalette::build(Size size, bool effect_moves, const DrawAt& draw) {
  if (!params_) return;
  colors_ = params_->colors;
  cycles_ = params_->cycles;
  if (params_->automatic > 0) {
    ColorSample sample = sample_animation(size, effect_moves, draw);
    std::vector<Pixel> given = packed(colors_);
    std::ranges::sort(given);
    const auto is_given = [&](Pixel color) { return std::ranges::binary_search(given, color); };
    std::erase_if(sample.typical, is_given);
    std::erase_if(sample.range, is_given);
    for (const Pixel color : fit_palette(sample, params_->automatic))
      colors_.push_back(unpack(color));
  }
  for (Color& color : colors_) {
    color = color.a == 0 ? kTransparent : with_channel_bits(color, params_->bits);
  }
  // An automatic palette is shorter than asked for if the pictures have fewer colours.
  const int last = static_cast<int>(colors_.size()) - 1;
  for (PaletteCycle& cycle : cycles_) cycle.last = std::min(cycle.last.value_or(last), last);
  std::erase_if(cycles_, [](const PaletteCycle& c) { return c.first >= c.last || c.cycles == 0; });
  ditherer_ = std::make_shared<Ditherer>(packed(colors_), dither_);
}

bool ScenePalette::moves() const { return !cycles_.empty(); }

void ScenePalette::apply(Fraction t, ImageView frame) const {
  if (!ditherer_) return;
  std::vector<Pixel> shown = packed(colors_);
  for (const PaletteCycle& cycle : cycles_) {
    const int length = cycle.last.value_or(cycle.first) - cycle.first + 1;
    const std::int64_t steps = ((t * std::abs(cycle.cycles)).fract() * length).floor();
    const auto begin = shown.begin() + cycle.first;
    std::rotate(begin, begin + (cycle.cycles > 0 ? length - steps : steps), begin + length);
  }
  ditherer_->apply(frame, shown);
}

}  // namespace mode13
