#pragma once

#include <vector>

#include "codec/png/png_raster.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Filters and compresses pixels. It keeps its memory from one frame to the next.
class PngCompressor {
 public:
  /// Adds the zlib stream of `raster` to `file`.
  void append(const PngRaster& raster, Compression compression, Bytes& file);

 private:
  struct Strip {
    Bytes deflated;
    std::size_t filtered_bytes = 0;
    std::uint32_t adler = 0;
  };

  void append_fast(const PngRaster& raster, Bytes& file);

  std::vector<Strip> strips_;
};

}  // namespace mode13
