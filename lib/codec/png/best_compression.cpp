#include "codec/png/best_compression.hpp"

#include <libdeflate.h>

#include <cstring>

#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13 {
namespace {

class Libdeflate {
 public:
  explicit Libdeflate(int level) : compressor_(libdeflate_alloc_compressor(level)) {
    if (compressor_ == nullptr) throw std::bad_alloc();
  }
  ~Libdeflate() { libdeflate_free_compressor(compressor_); }
  Libdeflate(const Libdeflate&) = delete;
  Libdeflate& operator=(const Libdeflate&) = delete;

  Bytes compress(const std::uint8_t* data, std::size_t size) {
    Bytes stream(libdeflate_zlib_compress_bound(compressor_, size));
    stream.resize(libdeflate_zlib_compress(compressor_, data, size, stream.data(), stream.size()));
    return stream;
  }

 private:
  libdeflate_compressor* compressor_;
};

}  // namespace

Bytes compress_best(const PngRaster& raster) {
  constexpr int kBandBytes = 1 << 18;
  constexpr int kTrialLevel = 5;
  constexpr int kFinalLevel = 10;  // The first with a near-optimal parse.
  const int rows = ceil_div(kBandBytes, 1 + raster.row_bytes());
  Bytes filtered(raster.filtered_bytes(raster.height()));
  parallel_ranges(raster.height(), rows, [&](int top, int bottom) {
    const std::size_t size = raster.filtered_bytes(bottom - top);
    Bytes band(size + kRowMargin);
    RowFilter row_filter(raster);
    Libdeflate trial(kTrialLevel);
    std::size_t least = SIZE_MAX;
    for (const PngFilter filter : {PngFilter::kNone, PngFilter::kSub, PngFilter::kUp,
                                   PngFilter::kAverage, PngFilter::kPaeth}) {
      row_filter.filter(filter, top, bottom - top, band.data());
      const std::size_t bytes = trial.compress(band.data(), size).size();
      if (bytes >= least) continue;
      least = bytes;
      std::memcpy(&filtered[raster.filtered_bytes(top)], band.data(), size);
    }
  });
  return Libdeflate(kFinalLevel).compress(filtered.data(), filtered.size());
}

}  // namespace mode13
