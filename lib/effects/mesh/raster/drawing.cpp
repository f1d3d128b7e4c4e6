#include "effects/mesh/raster/drawing.hpp"

#include <bit>
#include <numeric>

#include "effects/mesh/raster/outline.hpp"
#include "effects/mesh/raster/visibility.hpp"

namespace mode13::raster {
namespace {

/// A thread keeps these from band to band, so that drawing allocates nothing.
struct Workspace {
  Canvas canvas;
  Buffer<Face> faces, unsorted;
  Buffer<std::uint64_t> keys, spare_keys;
};

/// Rises as the middle of a face comes nearer.
std::uint32_t nearness(const Face& face, const Lens& lens) {
  float distance = 0;
  for (const ScreenVertex& corner : face.corners) {
    distance += lens.orthographic ? -corner.depth : 1 / corner.depth;
  }
  if (face.piece != nullptr) distance = face.piece->distance;
  const auto bits = std::bit_cast<std::uint32_t>(distance + 0.0F);
  return bits >> 31 != 0 ? bits : bits ^ 0x7fffffff;
}

/// Sorts by the upper halves. The lower halves rise to begin with, and break ties.
void sort_keys(Buffer<std::uint64_t>& keys, Buffer<std::uint64_t>& spare) {
  constexpr std::size_t kFewKeys = 64;
  if (keys.size() <= kFewKeys) return std::sort(keys.begin(), keys.end());
  spare.resize(keys.size());
  for (int shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & 0xff];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t key : keys) spare[starts[key >> shift & 0xff]++] = key;
    keys.swap(spare);
  }
}

class ShotDrawing final : public Drawing {
 public:
  explicit ShotDrawing(Shot shot) : layout_(std::move(shot)) {}

  void draw(Band band) const override {
    if (layout_.shot().outline) return draw_outlined(band);
    draw_rows(band, {});
  }

 private:
  void draw_rows(Band band, View<float> relief) const {
    thread_local const auto workspace = std::make_unique<Workspace>();
    for (int top = band.top; top < band.bottom(); top += kSliceRows) {
      const Box box = layout_.box_in(top, std::min(band.bottom(), top + kSliceRows));
      if (box.empty()) continue;
      workspace->canvas.start(layout_.shot(), band, relief, box);
      draw_slice(*workspace);
    }
  }

  void draw_slice(Workspace& work) const {
    const auto select = [&](std::span<const Batch> batches, Buffer<Face>& faces) {
      faces.clear();
      for (const Batch& batch : batches) {
        const Box& box = work.canvas.box();
        if (!batch.box.within(box).empty()) select_faces(batch, box, faces);
      }
    };
    select(layout_.unsorted(), work.faces);
    draw_faces(layout_, work.faces, 0, work.canvas);

    // Each slice sorts its own faces, which leaves no sort for one thread to do alone.
    select(layout_.sorted(), work.unsorted);
    work.keys.clear();
    for (const Face& face : work.unsorted) {
      work.keys.push_back(std::uint64_t{nearness(face, layout_.shot().lens)} << 32 |
                          work.keys.size());
    }
    sort_keys(work.keys, work.spare_keys);
    const auto first = static_cast<int>(work.faces.size());
    for (const std::uint64_t key : work.keys) work.faces.push_back(work.unsorted[key & 0xffffffff]);
    draw_faces(layout_, work.faces, first, work.canvas);
  }

  /// An outline depends on the rows round the band, so they are drawn too, and thrown away.
  void draw_outlined(Band band) const {
    const Shot& shot = layout_.shot();
    const Size frame = shot.lens.size;
    const int margin = shot.outline->width + 1;
    const int top = std::max(band.top - margin, 0);
    const int height = std::min(band.bottom() + margin, frame.height) - top;
    const Box drawn = layout_.box_in(top, top + height);
    if (drawn.empty()) return;
    const int left = std::max(drawn.left - margin, 0);
    const int width = std::min(drawn.right + margin, frame.width) - left;

    thread_local Image pixels;
    thread_local Grid<float> padded;
    pixels.resize({frame.width, height});
    padded.resize({1 + frame.width + kMostLanes, height});
    const View<float> relief = padded.view().crop({1, 0, frame.width, height});
    const Band tall{pixels.view(), top};
    for (int y = top; y < tall.bottom(); ++y) {
      std::fill_n(&relief.at(left, y - top), width + kMostLanes, kNoDepth);
      const bool is_kept = y >= band.top && y < band.bottom();
      if (is_kept) std::copy_n(&band.row(y)[left], width, &tall.row(y)[left]);
    }
    draw_rows(tall, relief);
    for (int y = 0; y < height; ++y) {
      // What the frame cuts off has no edge there.
      relief.at(left - 1, y) = relief.at(left, y);
      relief.at(left + width, y) = relief.at(left + width - 1, y);
    }
    for (int y = band.top; y < band.bottom(); ++y) {
      std::copy_n(&tall.row(y)[left], width, &band.row(y)[left]);
    }
    draw_outline(shot, relief.crop({left, 0, width, height}),
                 {band.pixels.crop({left, 0, width, band.pixels.height}), band.top - top});
  }

  Layout layout_;
};

}  // namespace

std::unique_ptr<Drawing> make_drawing(Shot shot) {
  return std::make_unique<ShotDrawing>(std::move(shot));
}

}  // namespace mode13::raster
