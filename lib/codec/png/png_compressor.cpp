#include "codec/png/png_compressor.hpp"

#include <libdeflate.h>

#include "codec/append.hpp"

namespace mode13 {

void PngCompressor::append(const PngRaster& raster, Compression compression, Bytes& file) {
  const std::size_t size = raster.filtered_bytes(raster.height());
  Bytes filtered(size + kRowMargin);
  RowFilter(raster).filter(raster.layout.palette().empty() ? PngFilter::kPaeth : PngFilter::kNone,
                           0, raster.height(), filtered.data());
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(compression == Compression::kBest ? 10 : 1),
      &libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const std::size_t start = file.size();
  const std::size_t room = libdeflate_zlib_compress_bound(deflater.get(), size);
  file.resize(start + libdeflate_zlib_compress(deflater.get(), filtered.data(), size,
                                               extend(file, room), room));
}

}  // namespace mode13
