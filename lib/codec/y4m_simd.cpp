#include <fmt/format.h>

#include "codec/append.hpp"
#include "codec/y4m.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/y4m_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mode13::HWY_NAMESPACE {

/// `weights` are for red, green and blue, and then an offset.
void weigh_channels(const Pixel* pixels, int count, const float* weights, std::uint8_t* to) {
  const hn::Rebind<std::uint8_t, decltype(kI32)> bytes;
  const Channels w{f32(weights[0]), f32(weights[1]), f32(weights[2]), f32(weights[3])};
  const auto weigh = [&](int x) HWY_ATTR {
    const Channels c = to_channels(load(pixels + x, count - x));
    return hn::DemoteTo(bytes, hn::NearestInt(c.r * w.r + c.g * w.g + c.b * w.b + w.a));
  };
  int x = 0;
  for (; x + kLanes <= count; x += kLanes) hn::StoreU(weigh(x), bytes, to + x);
  std::uint8_t rest[kLanes];
  hn::StoreU(weigh(x), bytes, rest);
  std::memcpy(to + x, rest, count - x);
}

}  // namespace mode13::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13 {
namespace {

HWY_EXPORT(weigh_channels);

constexpr float kBt601[3][4] = {{65.481F / 255, 128.553F / 255, 24.966F / 255, 16},
                                {-37.797F / 255, -74.203F / 255, 112.0F / 255, 128},
                                {112.0F / 255, -93.786F / 255, -18.214F / 255, 128}};

int chroma_step(Size size) { return size.width % 2 == 0 && size.height % 2 == 0 ? 2 : 1; }

}  // namespace

std::string y4m_header(Size size, Fraction fps) {
  return fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C{} XCOLORRANGE=LIMITED\n", size.width,
                     size.height, fps.numerator(), fps.denominator(),
                     chroma_step(size) == 2 ? "420jpeg" : "444");
}

void encode_y4m_frame(ConstImageView pixels, Bytes& frame) {
  constexpr int kRowsPerTask = 64;
  const int step = chroma_step(pixels.size());
  const Size chroma{pixels.width / step, pixels.height / step};
  const ByteSpan header = bytes_of("FRAME\n");
  frame.resize(header.size() + pixels.size().area() + 2 * chroma.area());
  std::uint8_t* luma = std::copy(header.begin(), header.end(), frame.data());
  std::uint8_t* blue = luma + pixels.size().area();
  std::uint8_t* const planes[] = {luma, blue, blue + chroma.area()};
  const auto convert = [&](int plane, std::span<const Pixel> row, int y) {
    const auto count = static_cast<int>(row.size());
    HWY_DYNAMIC_DISPATCH(weigh_channels)
    (row.data(), count, kBt601[plane], planes[plane] + y * row.size());
  };
  parallel_ranges(chroma.height, kRowsPerTask, [&](int begin, int end) {
    Image halved({chroma.width, 1});
    for (int y = begin; y < end; ++y) {
      for (int i = y * step; i < (y + 1) * step; ++i) convert(0, pixels.row(i), i);
      if (step > 1) shrink(pixels.rows(y * step, step), step, halved.view());
      for (const int plane : {1, 2}) convert(plane, step > 1 ? halved.row(0) : pixels.row(y), y);
    }
  });
}

}  // namespace mode13
#endif
