#include "codec/png/png_raster.hpp"

#include <cstring>

#include "core/pixels.hpp"

namespace mode13 {

RowFilter::RowFilter(const PngRaster& raster)
    : raster_(raster),
      widened_({raster.pixels.width * raster.scale.x, 1}),
      row_(widened_.width() * raster.layout.format().pixel_bytes() + 2 * kRowMargin, 0),
      above_(row_.size(), 0) {}

void RowFilter::pack(int y, Bytes& to) {
  if (y < 0) return void(std::ranges::fill(to, 0));
  std::span<const Pixel> pixels = raster_.pixels.row(y / raster_.scale.y);
  if (raster_.scale.x > 1) {
    enlarge(raster_.pixels.rows(y / raster_.scale.y, 1), {raster_.scale.x, 1}, widened_.view());
    pixels = widened_.values();
  }
  std::uint8_t* bytes = &to[kRowMargin];
  const PngPixelFormat format = raster_.layout.format();
  if (format.color == PngColor::kRgba) {
    std::memcpy(bytes, pixels.data(), pixels.size_bytes());
  } else if (format.color == PngColor::kRgb) {
    pack_rgb(pixels, bytes);
  } else {
    pack_indices(pixels, raster_.layout.hash(), bytes);
    narrow_indices(bytes, widened_.width(), format.depth);
  }
}

void RowFilter::filter(PngFilter filter, int top, int count, std::uint8_t* to) {
  const int size = raster_.row_bytes();
  pack(top - 1, row_);
  for (int y = top; y < top + count; ++y, to += 1 + size) {
    bool repeats = y % raster_.scale.y != 0;
    if (!repeats) {
      std::swap(row_, above_);
      pack(y, row_);
      repeats = std::memcmp(&row_[kRowMargin], &above_[kRowMargin], size) == 0;
    }
    to[0] = static_cast<std::uint8_t>(repeats ? PngFilter::kUp : filter);
    if (repeats) {
      std::memset(to + 1, 0, size);
    } else {
      const int pixel_bytes = raster_.layout.format().pixel_bytes();
      filter_row(filter, {&row_[kRowMargin], &above_[kRowMargin], size, pixel_bytes}, to + 1);
    }
  }
}

}  // namespace mode13
