#include "output/gif/outline.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13::gif {
namespace {

/// Grows `rect` to hold `extent` of row `y`.
void include(Rect& rect, Extent extent, int y) {
  if (extent.size() == 0) return;
  if (rect.empty()) rect = {extent.begin, y, extent.size(), 1};
  const int left = std::min(rect.x, extent.begin);
  const int top = std::min(rect.y, y);
  rect = {left, top, std::max(rect.x + rect.width, extent.end) - left,
          std::max(rect.y + rect.height, y + 1) - top};
}

RowChange change_in_row(const Succession& frames, int y, std::vector<Extent>& spans) {
  const std::span<const Pixel> row = frames.frame.image.row(y);
  if (frames.previous == nullptr) {
    spans = {{0, static_cast<int>(row.size())}};
    return {spans[0], spans[0].size()};
  }
  const Rect cleared = frames.cleared;
  const bool crosses = y >= cleared.y && y < cleared.y + cleared.height;
  const Extent gap = crosses ? Extent{cleared.x, cleared.x + cleared.width} : Extent{};
  return find_changes(frames.previous->image.row(y), gap, row, spans);
}

}  // namespace

int outline(const Succession& frames, Patch& patch) {
  constexpr int kPixelsPerTask = 1 << 20;
  const Image& image = frames.frame.image;
  const bool may_vanish = frames.next != nullptr && frames.next->has_clear;
  std::vector<RowChange> changes(image.height());
  std::vector<Extent> vanishing(image.height());
  patch.spans.resize(image.height());
  parallel_ranges(image.height(), ceil_div(kPixelsPerTask, image.width()), [&](int begin, int end) {
    std::vector<Extent> scratch;
    for (int y = begin; y < end; ++y) {
      changes[y] = change_in_row(frames, y, patch.spans[y]);
      if (may_vanish)
        vanishing[y] = find_vanishing(image.row(y), frames.next->image.row(y), scratch);
    }
  });

  Rect rect;
  int pixels = 0;
  patch.clear_after = false;
  for (int y = 0; y < image.height(); ++y) {
    include(rect, changes[y].extent, y);
    include(rect, vanishing[y], y);
    pixels += changes[y].pixels;
    patch.clear_after |= vanishing[y].size() > 0;
  }
  patch.rect = rect.empty() ? Rect{0, 0, 1, 1} : rect;
  for (std::vector<Extent>& row : patch.spans) {
    if (row.empty()) continue;
    row.front().begin = std::max(row.front().begin, rect.x);
    row.back().end = std::min(row.back().end, rect.x + rect.width);
  }
  return pixels;
}

void span_whole_rect(Patch& patch) {
  const Rect rect = patch.rect;
  std::fill_n(&patch.spans[rect.y], rect.height,
              std::vector<Extent>{{rect.x, rect.x + rect.width}});
}

}  // namespace mode13::gif
