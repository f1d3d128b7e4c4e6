#include "effects/mesh/raster/canvas.hpp"

#include <bit>
#include <utility>

#include "core/math.hpp"

namespace mode13::raster {

void Canvas::start(const Shot& shot, Band band, View<float> relief, const Box& box) {
  shot_ = &shot;
  band_ = band;
  relief_ = relief;
  box_ = box;
  mark_ = -1;
  fragments_.count = fragments_.run_count = 0;
  // An odd number of cache lines keeps the rows of a strip from evicting each other.
  const int width = shot.lens.size.width;
  stride_ = (ceil_div(width, kMostLanes) | 1) * kMostLanes;
  if (capacity_ < stride_ * kSliceRows) {
    capacity_ = 0;
    depths_ = hwy::AllocateAligned<float>(stride_ * kSliceRows);
    owners_ = hwy::AllocateAligned<std::int32_t>(stride_ * kSliceRows);
    if (!depths_ || !owners_) throw std::bad_alloc();
    capacity_ = stride_ * kSliceRows;
  }

  // The far plane needs no clipping: it is where the depth buffer starts.
  const double far = shot.lens.far;
  const float farthest = far == kEndless ? kNoDepth : static_cast<float>(shot.lens.depth_at(far));
  const int left = box.left & -kMostLanes;
  const int right = ceil_div(box.right, kMostLanes) * kMostLanes;
  const auto clear = [&](void* row, Pixel bits) {
    fill(std::span(static_cast<Pixel*>(row), right - left), bits);
  };
  for (int y = box.top; y < box.bottom; ++y) {
    clear(depth_at(left, y), std::bit_cast<Pixel>(farthest));
    clear(owner_at(left, y), mark_);
    for (int x = width; x < right; ++x) *depth_at(x, y) = static_cast<float>(kEndless);
  }
}

void Canvas::flush() {
  if (fragments_.count == 0) return;
  const Part& part = *fragments_.part;
  shade(*shot_, fragments_);
  if (part.alpha != AlphaMode::kOpaque || part.stroked()) drop_hidden();
  if (relief_.data != nullptr) raise_relief();
  if (part.alpha == AlphaMode::kBlend) {
    blend();
  } else {
    paint(0, fragments_.count);
  }
  fragments_.count = fragments_.run_count = 0;
}

/// The depth test for fragments whose alpha or depth was not known before shading.
void Canvas::drop_hidden() {
  Fragments& f = fragments_;
  const bool hides = f.part->alpha != AlphaMode::kBlend && !shot_->painter;
  const bool wins_ties = f.part->stroked();
  int kept = 0;
  for (int i = 0, count = f.count; i < count; ++i) {
    const std::int32_t place = f.places[i];
    const float depth = f.depths[i];
    const Pixel color = f.colors[i];
    float& held = *depth_at(Fragments::x_of(place), Fragments::y_of(place));
    const int shows = int{wins_ties ? depth >= held : depth > held} & int{color >> 24 != 0};
    const float choices[] = {held, depth};  // Picked by index, since a branch would guess wrong.
    if (hides) held = choices[shows];
    f.places[kept] = place;
    f.depths[kept] = depth;
    f.colors[kept] = color;
    kept += shows;
  }
  f.count = kept;
}

void Canvas::paint(int first, int end) {
  // A place is already an index into rows 2^16 long; each row then gives back the difference.
  Pixel* const pixels = band_.pixels.data;
  const std::ptrdiff_t per_row = band_.pixels.stride - Fragments::place(0, 1);
  const std::ptrdiff_t origin = band_.top * band_.pixels.stride;
  for (std::ptrdiff_t i = first; i < end; ++i) {
    const std::int32_t place = fragments_.places[i];
    pixels[place + Fragments::y_of(place) * per_row - origin] = fragments_.colors[i];
  }
}

/// Blends as many fragments at once as fall on different samples.
void Canvas::blend() {
  std::array<Pixel, Fragments::kRoom> beneath;
  const int count = fragments_.count;
  for (int first = 0, end = 0; first < count; first = end) {
    const std::int32_t mark = mark_ = (mark_ - 1) | std::numeric_limits<std::int32_t>::min() / 2;
    for (; end < count; ++end) {
      const int x = Fragments::x_of(fragments_.places[end]);
      const int y = Fragments::y_of(fragments_.places[end]);
      if (std::exchange(*owner_at(x, y), mark) == mark && end > first) break;
      beneath[end] = band_.row(y)[x];
    }
    const std::span<Pixel> colors = std::span(fragments_.colors).subspan(first, end - first);
    const std::span<Pixel> blended = std::span(beneath).subspan(first, end - first);
    draw_over(colors, blended);
    std::ranges::copy(blended, colors.begin());
    paint(first, end);
  }
}

void Canvas::raise_relief() {
  for (int i = 0; i < fragments_.count; ++i) {
    const std::int32_t place = fragments_.places[i];
    float& held = relief_.at(Fragments::x_of(place), Fragments::y_of(place) - band_.top);
    if (unpack(fragments_.colors[i]).a >= 128) held = std::max(held, fragments_.depths[i]);
  }
}

}  // namespace mode13::raster
