#include "codec/png/png_compressor.hpp"

#include <libdeflate.h>

#include "codec/append.hpp"
#include "codec/deflate/deflate.hpp"
#include "codec/png/best_compression.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"

namespace mode13 {
namespace {

static_assert(kRowMargin >= deflate::kDataMargin);

/// A strip stays in a core's own cache, and the header of its block costs under 100 bytes.
constexpr int kStripBytes = 1 << 18;

/// Filters rows into memory that its thread keeps.
class StripFilter {
 public:
  explicit StripFilter(const PngRaster& raster) : raster_(raster), rows_(raster) {}

  /// Valid until the next call on this thread.
  ByteSpan filter(PngFilter filter, int top, int count) {
    thread_local Bytes memory;
    const std::size_t size = raster_.filtered_bytes(count);
    memory.resize(std::max(memory.size(), size + 2 * kRowMargin));
    rows_.filter(filter, top, count, &memory[kRowMargin]);
    return {&memory[kRowMargin], size};
  }

  /// The filter that does best on the row of pixels at `y`. Paeth suits most pictures, Sub suits
  /// magnified texels, and indices may be better left alone.
  PngFilter choose(int y, deflate::Tokens& tokens) {
    std::pair best{UINT64_MAX, PngFilter::kPaeth};
    for (const PngFilter candidate : {PngFilter::kPaeth, PngFilter::kSub, PngFilter::kNone}) {
      if (candidate == PngFilter::kNone && raster_.layout.palette().empty()) continue;
      const std::uint64_t bits =
          deflate::estimate_bits(filter(candidate, y - y % raster_.scale.y, 1), tokens);
      if (bits < best.first) best = {bits, candidate};
    }
    return best.second;
  }

 private:
  const PngRaster& raster_;
  RowFilter rows_;
};

}  // namespace

void PngCompressor::append_fast(const PngRaster& raster, Bytes& file) {
  constexpr std::uint32_t kZlibHeader = 0x7801;
  const int rows = ceil_div(kStripBytes, 1 + raster.row_bytes());
  strips_.resize(ceil_div(raster.height(), rows));
  parallel_ranges(raster.height(), rows, [&](int top, int bottom) {
    thread_local deflate::Tokens tokens;
    StripFilter filter(raster);
    const ByteSpan data =
        filter.filter(filter.choose((top + bottom) / 2, tokens), top, bottom - top);
    Strip& strip = strips_[top / rows];
    strip.filtered_bytes = data.size();
    strip.adler = libdeflate_adler32(1, data.data(), data.size());
    deflate::compress_piece(data, bottom == raster.height(), tokens, strip.deflated);
  });

  // With room for the checksums and the end, so that a large file is not moved to add them.
  std::size_t size = file.size() + 64;
  for (const Strip& strip : strips_) size += strip.deflated.size();
  if (size > file.capacity()) file.reserve(size + size / 8);
  append_big_endian(file, kZlibHeader, 2);
  std::uint32_t adler = 1;
  for (const Strip& strip : strips_) {
    mode13::append(file, strip.deflated);
    adler = deflate::join_adler32(adler, strip.adler, strip.filtered_bytes);
  }
  append_big_endian(file, adler);
}

void PngCompressor::append(const PngRaster& raster, Compression compression, Bytes& file) {
  const std::size_t start = file.size();
  append_fast(raster, file);
  if (compression == Compression::kFast) return;
  const Bytes best = compress_best(raster);
  if (start + best.size() >= file.size()) return;
  file.resize(start);
  mode13::append(file, best);
}

}  // namespace mode13
