#pragma once

#include "codec/png/png_rows.hpp"
#include "mode13/animation.hpp"

namespace mode13 {

/// The pixels of one PNG, or of one frame of an APNG, and how they are to be stored.
struct PngRaster {
  ConstImageView pixels;
  Scale scale;
  const PngLayout& layout;

  int height() const { return pixels.height * scale.y; }
  int row_bytes() const { return layout.format().row_bytes(pixels.width * scale.x); }
  /// With the byte that names the filter.
  std::size_t filtered_bytes(int rows) const { return Size{1 + row_bytes(), rows}.area(); }
};

/// Enlarges, packs and filters rows one at a time, so that the work stays in the cache.
class RowFilter {
 public:
  explicit RowFilter(const PngRaster& raster);

  /// Writes `count` rows of the file from `top` on. `to` needs `kRowMargin` after them.
  void filter(PngFilter filter, int top, int count, std::uint8_t* to);

 private:
  void pack(int y, Bytes& to);

  const PngRaster& raster_;
  Image widened_;
  Bytes row_;
  Bytes above_;
};

}  // namespace mode13
