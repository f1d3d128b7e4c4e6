#include "output/write_stream.hpp"

#include <fmt/format.h>

#include <utility>

#include "codec/append.hpp"
#include "codec/y4m.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "output/frame_encoder.hpp"
#include "output/listening.hpp"
#include "output/selection.hpp"

namespace mode13 {
namespace {

/// Video has one rate. For frames of several lengths it is the lowest that keeps them all, or
/// else 100 a second.
Fraction video_rate(const Animation& animation) {
  const Fraction shortest_tick(1, 100);
  const int count = animation.info().frames;
  Fraction tick = duration_of(animation, 0);
  for (int i = 1; i < count; ++i) {
    Fraction other = duration_of(animation, i);
    if (other == tick) continue;
    // Euclid's algorithm.
    while (other >= shortest_tick) tick = std::exchange(other, (tick / other).fract() * other);
    if (other != 0) tick = shortest_tick;
  }
  Fraction rate = Fraction(1) / tick;
  // Readers keep the terms in 32 bits.
  if (std::max(rate.numerator(), rate.denominator()) > INT32_MAX) {
    rate = Fraction(std::max<std::int64_t>(1, (rate * 100'000).round()), 100'000);
  }
  if (animation.start(count) * rate > kMaxFrames) {
    throw Error(fmt::format("at an even {} fps the video would have over {} frames; set --fps",
                            rate.value(), kMaxFrames));
  }
  return rate;
}

}  // namespace

void write_stream(const Animation& animation, Format format, const OutputOptions& options,
                  const ByteSink& sink) {
  const AnimationInfo& info = animation.info();
  const bool is_video = format == Format::kY4m;
  const Fraction rate = is_video ? video_rate(animation) : 0;
  if (is_video) sink(bytes_of(y4m_header(info.size(), rate)));

  const int slots = FrameEncoder::slots_for(info.size());
  std::vector<FrameEncoder> encoders(slots, FrameEncoder(format, options));
  std::int64_t sent = 0;
  const auto encode = [&](int index, int slot) { encoders[slot].encode(animation, index); };
  const auto send = [&](int index, int slot) {
    const std::int64_t due = is_video ? (animation.start(index + 1) * rate).round() : index + 1;
    for (; sent < std::max<std::int64_t>(due, 1); ++sent) sink(encoders[slot].bytes());
    tell_progress(options.listener, index + 1, info.frames);
  };
  run_pipeline(info.frames, slots,
               {{PipelineStage::kParallel, encode}, {PipelineStage::kInOrder, send}});
}

}  // namespace mode13
