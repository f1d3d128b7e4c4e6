#include "output/write_apng.hpp"

#include <atomic>
#include <cstring>

#include "codec/append.hpp"
#include "codec/png/png_chunks.hpp"
#include "codec/png/png_compressor.hpp"
#include "core/parallel.hpp"
#include "output/listening.hpp"
#include "output/selection.hpp"

namespace mode13 {
namespace {

/// An APNG's header says how all its frames are stored, so they are drawn once just to look.
/// That gives indexed and RGB files with no frame kept.
ColorSurvey survey_frames(const Animation& animation, int slots, const Listener& listener) {
  const int count = animation.info().frames;
  std::vector<Image> images(slots);
  std::vector<ColorSurvey> surveys(slots);
  ColorSurvey all;
  std::atomic<bool> settled{false};
  const auto survey = [&](int index, int slot) {
    if (settled) return;
    images[slot].resize(animation.info().drawn_size);
    animation.draw(index, images[slot].view());
    surveys[slot] = survey_colors(images[slot].view());
  };
  const auto add = [&](int index, int slot) {
    all.add(surveys[slot]);
    settled = all.too_many && !all.opaque;
    tell_progress(listener, index + 1, 2 * count);
  };
  run_pipeline(count, slots, {{PipelineStage::kParallel, survey}, {PipelineStage::kInOrder, add}});
  return all;
}

/// The box round every pixel that differs, or one pixel if none does: a frame cannot be empty.
Rect box_of_changes(const Image& before, const Image& after) {
  const auto same = [&](int y, int begin, int end) {
    return std::memcmp(before.row(y).data() + begin, after.row(y).data() + begin,
                       (end - begin) * sizeof(Pixel)) == 0;
  };
  const int width = after.width();
  int top = 0;
  int bottom = after.height();
  while (top < bottom && same(top, 0, width)) ++top;
  if (top == bottom) return {0, 0, 1, 1};
  while (same(bottom - 1, 0, width)) --bottom;
  int left = width;
  int right = 0;
  for (int y = top; y < bottom; ++y) {
    if (!same(y, 0, left)) {
      for (left = 0; before.at(left, y) == after.at(left, y);) ++left;
    }
    if (!same(y, right, width)) {
      for (right = width; before.at(right - 1, y) == after.at(right - 1, y);) --right;
    }
  }
  return {left, top, right - left, bottom - top};
}

/// A delay is a fraction with terms of 16 bits. One that does not fit is rounded without drift.
void append_delay(Bytes& file, const Animation& animation, int index) {
  constexpr std::int64_t kLargest = 65535;
  const Fraction delay = duration_of(animation, index);
  std::int64_t ticks = delay.numerator();
  std::int64_t rate = delay.denominator();
  if (delay > static_cast<int>(kLargest))
    throw Error("a frame of an APNG lasts at most 65535 seconds");
  if (std::max(ticks, rate) > kLargest) {
    rate = std::max<std::int64_t>(1, (kLargest - 1) / delay.ceil());
    const auto tick_at = [&](int i) { return (animation.start(i) * Fraction(rate, 1)).round(); };
    ticks = std::clamp<std::int64_t>(tick_at(index + 1) - tick_at(index), 1, kLargest);
  }
  append_big_endian(file, ticks, 2);
  append_big_endian(file, rate, 2);
}

/// The chunks of one frame, whose pixels replace those in `area`.
struct ApngFrameEncoder {
  PngCompressor compressor;
  Bytes chunks;

  void encode(const Animation& animation, int index, Rect area, const PngRaster& raster,
              Compression compression) {
    const Scale scale = raster.scale;
    chunks.clear();
    append_chunk(chunks, "fcTL", [&] {
      for (const int field : {std::max(0, 2 * index - 1), area.width * scale.x,
                              area.height * scale.y, area.x * scale.x, area.y * scale.y}) {
        append_big_endian(chunks, field);
      }
      append_delay(chunks, animation, index);
      append_big_endian(chunks, 0, 2);  // No disposal and no blending.
    });
    append_chunk(chunks, index == 0 ? "IDAT" : "fdAT", [&] {
      if (index > 0) append_big_endian(chunks, 2 * index);
      compressor.append(raster, compression, chunks);
    });
  }
};

}  // namespace

void write_apng(const Animation& animation, const OutputOptions& options, const ByteSink& sink) {
  const AnimationInfo& info = animation.info();
  if (info.frames > 1 && animation.start(info.frames) <= Fraction(info.frames, 100)) {
    tell(options.listener, Severity::kWarning,
         "browsers slow an APNG of 100 fps or more to 10; for the web, lower --fps");
  }
  const int slots = pipeline_slots(2 * info.size().area() * sizeof(Pixel));
  const PngLayout layout(survey_frames(animation, slots, options.listener), info.palette);
  Bytes bytes;
  append_png_header(bytes, info.size(), layout);
  append_chunk(bytes, "acTL", [&] {
    append_big_endian(bytes, info.frames);
    append_big_endian(bytes, info.plays);
  });
  sink(bytes);

  // One more than the frames in flight, as the oldest of them looks at the one before it.
  std::vector<Image> images(slots + 1);
  const auto image = [&](int index) -> Image& { return images[index % images.size()]; };
  std::vector<ApngFrameEncoder> encoders(slots);
  const auto draw = [&](int index, int /*slot*/) {
    image(index).resize(info.drawn_size);
    animation.draw(index, image(index).view());
  };
  const auto await_earlier_frames = [](int /*index*/, int /*slot*/) {};
  const auto encode = [&](int index, int slot) {
    const Image& pixels = image(index);
    const Rect area = index == 0 ? Rect{0, 0, pixels.width(), pixels.height()}
                                 : box_of_changes(image(index - 1), pixels);
    encoders[slot].encode(animation, index, area, {pixels.view().crop(area), info.scale, layout},
                          options.compression);
  };
  const auto send = [&](int index, int slot) {
    sink(encoders[slot].chunks);
    tell_progress(options.listener, info.frames + index + 1, 2 * info.frames);
  };
  run_pipeline(info.frames, slots,
               {{PipelineStage::kParallel, draw},
                {PipelineStage::kInOrder, await_earlier_frames},
                {PipelineStage::kParallel, encode},
                {PipelineStage::kInOrder, send}});

  bytes.clear();
  append_chunk(bytes, "IEND", [] {});
  sink(bytes);
}

}  // namespace mode13
