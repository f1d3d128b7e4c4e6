#include "core/effect.hpp"

#include <cstdlib>

#include "core/parallel.hpp"
#include "core/pixels.hpp"

namespace mode13 {
namespace {

/// Masked painting reads before it writes, which would make new memory fault twice a page.
void write_to_each_page(ImageView pixels) {
  constexpr int kPixelsPerPage = 4096 / sizeof(Pixel);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; x += kPixelsPerPage) pixels.at(x, y) = 0;
  }
}

}  // namespace

Fraction clock_at(Playback playback, int index, int frames) {
  if (frames <= 1) return 0;
  switch (playback) {
    case Playback::kOnce: return {index, frames - 1};
    case Playback::kBounce: return {frames - std::abs(frames - 2 * index), frames};
    case Playback::kLoop: break;
  }
  return {index, frames};
}

void draw_effect(const Effect& effect, const Moment& moment, Color background, int samples,
                 ImageView frame) {
  const std::unique_ptr<Drawing> drawing = effect.prepare(moment);
  const auto draw = [&](Band band) {
    drawing->opaque() ? write_to_each_page(band.pixels) : fill(band.pixels, pack(background));
    drawing->draw(band);
  };
  const auto draw_rows = [&](int top, int bottom) {
    const ImageView rows = frame.rows(top, bottom - top);
    if (samples == 1) return draw({rows, top});
    Image fine({rows.width * samples, rows.height * samples});
    draw({fine.view(), top * samples});
    shrink(fine.view(), samples, rows);
  };

  // A task takes as many bands as make it worth handing to another thread.
  constexpr int kSamplesPerTask = 1 << 15;
  const int band_rows = kBandRows / samples;
  const int bands_per_task = 1 + kSamplesPerTask / (frame.width * samples * kBandRows + 1);
  parallel_ranges(frame.height, band_rows * bands_per_task, [&](int begin, int end) {
    for (int top = begin; top < end; top += band_rows)
      draw_rows(top, std::min(end, top + band_rows));
  });
}

}  // namespace mode13
