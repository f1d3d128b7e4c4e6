#pragma once

#include "codec/png/png_raster.hpp"

namespace mode13 {

/// The zlib stream of `raster` by libdeflate, with the filter that does best on each band of rows.
Bytes compress_best(const PngRaster& raster);

}  // namespace mode13
