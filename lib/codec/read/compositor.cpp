#include "codec/read/compositor.hpp"

#include "core/pixels.hpp"

namespace mode13 {

void Compositor::apply(const Patch& patch, ConstImageView pixels) {
  const ImageView last = canvas_.view().crop(last_area_);
  if (last_disposal_ == Patch::kClear) fill(last, 0);
  for (int y = 0; last_disposal_ == Patch::kRestore && y < last.height; ++y) {
    std::ranges::copy(under_last_.row(y), last.row(y).begin());
  }

  Rect area = patch.area;
  area.width = std::min(area.width, canvas_.width() - area.x);
  area.height = std::min(area.height, canvas_.height() - area.y);
  last_area_ = area.empty() ? Rect{} : area;
  last_disposal_ = patch.disposal;

  const ImageView target = canvas_.view().crop(last_area_);
  if (patch.disposal == Patch::kRestore) under_last_ = Image(target);
  for (int y = 0; y < target.height; ++y) {
    const std::span<const Pixel> row = pixels.row(y).first(target.width);
    if (patch.blends) {
      draw_over(row, target.row(y));
    } else {
      std::ranges::copy(row, target.row(y).begin());
    }
  }
}

}  // namespace mode13
