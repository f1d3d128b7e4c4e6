#include "texture/texels.hpp"

#include <bit>

#include "core/pixels.hpp"
#include "texture/sampler.hpp"

namespace mode13 {
namespace {

int wrap_index(int index, int count, Wrap wrap) {
  if (wrap == Wrap::kClamp) return std::clamp(index, 0, count - 1);
  const int period = wrap == Wrap::kMirror ? 2 * count : count;
  const int place = (index % period + period) % period;
  return place < count ? place : period - 1 - place;
}

/// Halves a level. An odd side does not split into pairs, so there the new texels are samples.
void halve(ConstImageView from, ImageView to) {
  if (from.width == 2 * to.width && from.height == 2 * to.height) return shrink(from, 2, to);
  const Texels source(from, {Filter::kBilinear, Wrap::kClamp, Wrap::kClamp});
  for (int y = 0; y < to.height; ++y) {
    sample_line(source, {0.5 / to.width, (y + 0.5) / to.height, 1.0 / to.width, 0}, 0, to.row(y));
  }
}

}  // namespace

Texels::Texels(ConstImageView picture, Sampling sampling)
    : size_(picture.size()), sampling_(sampling), opaque_(is_opaque(picture)) {
  if (sampling.filter == Filter::kMipmap) {
    levels_ = static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(size_.width, size_.height))));
  }
  const int width = size_.width + 2 * kBorder;
  int rows = 0;
  for (int i = 0; i < levels_; ++i) {
    origins_[i] = (rows + kBorder) * width + kBorder;
    rows += level_size(i).height + 2 * kBorder;
  }
  atlas_ = Image({width, rows});

  for (int y = 0; y < size_.height; ++y) {
    std::ranges::copy(picture.row(y), writable_level(0).row(y).begin());
  }
  for (int i = 0; i < levels_; ++i) {
    if (i > 0) halve(level(i - 1), writable_level(i));
    fill_border(i);
  }
}

Size Texels::level_size(int level) const {
  return {std::max(size_.width >> level, 1), std::max(size_.height >> level, 1)};
}

ConstImageView Texels::level(int level) const {
  return {data() + origins_[level], level_size(level).width, level_size(level).height, stride()};
}

ImageView Texels::writable_level(int level) {
  return {atlas_.values().data() + origins_[level], level_size(level).width,
          level_size(level).height, stride()};
}

void Texels::fill_border(int level) {
  const ImageView inner = writable_level(level);
  for (int i = 0; i < 2 * kBorder; ++i) {
    const int x = i < kBorder ? i - kBorder : inner.width + i - kBorder;
    const int source = wrap_index(x, inner.width, sampling_.wrap_u);
    for (int y = 0; y < inner.height; ++y) inner.at(x, y) = inner.at(source, y);
  }
  for (int i = 0; i < 2 * kBorder; ++i) {
    const int y = i < kBorder ? i - kBorder : inner.height + i - kBorder;
    const int source = wrap_index(y, inner.height, sampling_.wrap_v);
    std::copy_n(&inner.at(-kBorder, source), inner.width + 2 * kBorder, &inner.at(-kBorder, y));
  }
}

}  // namespace mode13
