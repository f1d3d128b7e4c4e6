#include "texture/levels.hpp"

#include "core/pixels.hpp"
#include "texture/sampler.hpp"

namespace mode13 {
namespace {

/// Every level's colour. The sampler blends them, as it already keeps transparency from tinting.
Buffer<Pixel> colors_by_level(const std::vector<Animated<Color>>& colors, Fraction t) {
  const auto count = static_cast<int>(colors.size());
  Image stops({count, 1});
  for (int i = 0; i < count; ++i) stops.at(i, 0) = pack(colors[i].at(t));
  Buffer<Pixel> ramp((count - 1) * kLevelStep + 1);
  sample_line(Texels(stops.view(), {Filter::kBilinear, Wrap::kClamp, Wrap::kClamp}),
              {0.5 / count, 0.5, 1.0 / count / kLevelStep, 0}, 0, ramp);
  return ramp;
}

}  // namespace

TextureSource paint(Levels levels, std::vector<Animated<Color>> colors) {
  const Size size = levels.size();
  const bool moves = std::ranges::any_of(colors, &Animated<Color>::moves);
  return {size, moves,
          [levels = std::move(levels), colors = std::move(colors)](const Moment& moment) {
            const Buffer<Pixel> ramp = colors_by_level(colors, moment.t);
            auto picture = std::make_shared<Image>(levels.size());
            std::ranges::transform(levels.values(), picture->values().begin(),
                                   [&](std::uint16_t level) { return ramp[level]; });
            return picture;
          }};
}

}  // namespace mode13
