#include "support/plain_sampler.hpp"

#include <cmath>

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace mode13::test {
namespace {

int wrapped(double index, int count, Wrap wrap) {
  if (wrap == Wrap::kClamp) return static_cast<int>(std::clamp(index, 0.0, count - 1.0));
  const double tile = std::floor(index / count);
  const auto within = static_cast<int>(index - tile * count);
  return wrap == Wrap::kMirror && std::fmod(tile, 2) != 0 ? count - 1 - within : within;
}

}  // namespace

void PlainMean::add(Pixel pixel, double weight) {
  const Color color = unpack(pixel);
  red_ += weight * color.a * color.r;
  green_ += weight * color.a * color.g;
  blue_ += weight * color.a * color.b;
  alpha_ += weight * color.a;
  weight_ += weight;
}

Pixel PlainMean::pixel(double total_weight) const {
  if (alpha_ == 0) return 0;
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
  return pack({byte(red_ / alpha_), byte(green_ / alpha_), byte(blue_ / alpha_),
               byte(alpha_ / total_weight)});
}

Pixel plain_sample(const Image& picture, Sampling sampling, double u, double v) {
  const double x = u * picture.width();
  const double y = v * picture.height();
  const auto texel = [&](double column, double row) {
    return picture.at(wrapped(column, picture.width(), sampling.wrap_u),
                      wrapped(row, picture.height(), sampling.wrap_v));
  };
  if (sampling.filter == Filter::kNearest) return texel(std::floor(x), std::floor(y));

  const int reach = sampling.filter == Filter::kGaussian ? 2 : 1;
  PlainMean mean;
  for (int j = 1 - reach; j <= reach; ++j) {
    for (int i = 1 - reach; i <= reach; ++i) {
      const double column = std::floor(x - 0.5) + i;
      const double row = std::floor(y - 0.5) + j;
      const double dx = std::abs(column + 0.5 - x);
      const double dy = std::abs(row + 0.5 - y);
      double weight = 1;
      if (sampling.filter == Filter::kBilinear) weight = (1 - dx) * (1 - dy);
      if (sampling.filter == Filter::kGaussian) weight = std::exp(-2 * (dx * dx + dy * dy));
      mean.add(texel(column, row), weight);
    }
  }
  return mean.pixel();
}

Image same_on_every_machine(const std::function<Image()>& draw) {
  Image first = draw();
  on_every_machine([&] { CHECK((draw() == first)); });
  return first;
}

}  // namespace mode13::test
