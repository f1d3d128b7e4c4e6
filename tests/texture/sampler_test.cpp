#include "texture/sampler.hpp"

#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/plain_sampler.hpp"

namespace mode13 {
namespace {

constexpr std::array kFilters{Filter::kNearest, Filter::kAverage, Filter::kBilinear,
                              Filter::kGaussian, Filter::kMipmap};

Image sample_at(const Texels& texels, const std::vector<float>& u, const std::vector<float>& v,
                float footprint = 0) {
  const std::vector<float> footprints(u.size(), footprint);
  Image pixels({static_cast<int>(u.size()), 1});
  sample(texels, u.data(), v.data(), footprints.data(), pixels.values());
  return pixels;
}

std::vector<float> scattered(int seed) {
  Random random(seed, "coordinates");
  std::vector<float> values(kRunLength + 45);
  for (float& value : values) value = static_cast<float>(random.unit() * 7 - 3);
  return values;
}

/// As it looks on black, where the colour of a faint pixel matters as little as it shows.
Pixel on_black(Pixel pixel) {
  const Color c = unpack(pixel);
  const auto dimmed = [&](int channel) { return static_cast<std::uint8_t>(channel * c.a / 255); };
  return pack({dimmed(c.r), dimmed(c.g), dimmed(c.b), c.a});
}

}  // namespace

TEST_CASE("each filter and wrap follows its formula, at any size", "[texture]") {
  const Filter filter =
      GENERATE(Filter::kNearest, Filter::kAverage, Filter::kBilinear, Filter::kGaussian);
  const Wrap wrap = GENERATE(Wrap::kRepeat, Wrap::kClamp, Wrap::kMirror);
  const Size size = GENERATE(Size{16, 16}, Size{37, 5}, Size{1, 3});
  const bool opaque = GENERATE(true, false);
  CAPTURE(filter, wrap, size.width, opaque);
  const Image picture = test::noise_image(size, 1, opaque);
  const Sampling sampling{filter, wrap, wrap};
  const std::vector<float> u = scattered(1);
  const std::vector<float> v = scattered(2);
  Image sampled = sample_at(Texels(picture.view(), sampling), u, v);
  for (Pixel& pixel : sampled.values()) pixel = on_black(pixel);
  // Within 1/512 of a texel of where the Gaussian's window moves on, it may hold other taps.
  CHECK(test::share_within(sampled, filter == Filter::kNearest ? 0 : 2, [&](int i, int) {
          return on_black(test::plain_sample(picture, sampling, u[i], v[i]));
        }) >= (filter == Filter::kGaussian ? 0.99 : 1));
}

TEST_CASE("sampling is the same on every machine, whatever the coordinates", "[texture]") {
  const Filter filter = GENERATE(from_range(kFilters));
  const Wrap wrap = GENERATE(Wrap::kRepeat, Wrap::kClamp, Wrap::kMirror);
  const Image picture = test::noise_image({29, 18}, 2, GENERATE(true, false));
  std::vector<float> u = scattered(3);
  std::vector<float> v = scattered(4);
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const std::array extremes{kInfinity, -kInfinity, std::nanf(""), 3e38F, -3e9F, -1e-30F, 1.0F};
  std::ranges::copy(extremes, u.begin());
  std::ranges::copy(extremes, v.begin() + 3);
  test::same_on_every_machine([&] {
    return sample_at(Texels(picture.view(), {filter, wrap, wrap}), u, v, 7);
  });
}

TEST_CASE("u = -0.25 samples like 0.75", "[texture]") {
  const Filter filter = GENERATE(from_range(kFilters));
  const Image picture = test::noise_image({GENERATE(4, 7, 12, 600), 9}, 3);
  const Image pair = sample_at(Texels(picture.view(), {filter}), {-0.25F, 0.75F}, {0.3F, 0.3F}, 3);
  CHECK(pair.at(0, 0) == pair.at(1, 0));
}

TEST_CASE("filtering next to transparency adds no fringe", "[texture]") {
  Image picture({8, 8}, pack({0, 255, 0, 0}));
  picture.at(3, 3) = picture.at(4, 3) = picture.at(3, 4) = pack({200, 10, 50, 255});
  const Image sampled = sample_at(Texels(picture.view(), {GENERATE(from_range(kFilters))}),
                                  scattered(5), scattered(6), 3);
  int seen = 0;
  for (const Pixel pixel : sampled.values()) {
    if (unpack(pixel).a == 0) continue;
    ++seen;
    CHECK(test::distance(pixel | kAlphaMask, pack({200, 10, 50, 255})) == 0);
  }
  CHECK(seen > 0);
}

TEST_CASE("a mipmap is bilinear up close, blends levels, and is the mean far off", "[texture]") {
  Image picture({32, 16});
  for (int i = 0; i < 32 * 16; ++i) picture.values()[i] = pack((i + i / 32) % 2 ? kWhite : kBlack);
  const Texels texels(picture.view(), {Filter::kMipmap});
  const auto red_at_first_texel = [&](float footprint) {
    return unpack(sample_at(texels, {0.5F / 32}, {0.5F / 16}, footprint).at(0, 0)).r;
  };
  CHECK(red_at_first_texel(0.5F) == 0);
  CHECK(red_at_first_texel(2) == 64);
  CHECK(red_at_first_texel(4) == 128);
  CHECK(red_at_first_texel(1e30F) == 128);
}

}  // namespace mode13
