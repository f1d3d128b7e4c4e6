#include "codec/append.hpp"
#include "codec/png/png_rows.hpp"
#include "codec/write_stb.hpp"
#include "core/math.hpp"
#include "core/parallel.hpp"
#include "core/pixels.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace mode13 {
namespace {

void append_to_file(void* file, void* bytes, int count) {
  // A JPEG comes a byte at a time.
  if (count == 1) return static_cast<Bytes*>(file)->push_back(*static_cast<std::uint8_t*>(bytes));
  append(*static_cast<Bytes*>(file),
         {static_cast<std::uint8_t*>(bytes), static_cast<std::size_t>(count)});
}

void encode_losslessly(decltype(stbi_write_bmp_to_func) write, const Image& image, Bytes& file) {
  file.clear();
  if (!is_opaque(image.view())) {
    write(append_to_file, &file, image.width(), image.height(), 4, image.values().data());
    return;
  }
  Bytes rgb(image.size().area() * 3 + kRowMargin);
  pack_rgb(image.values(), rgb.data());
  write(append_to_file, &file, image.width(), image.height(), 3, rgb.data());
}

/// Where the segment with this marker begins, in a header that is known to have one.
std::size_t find_segment(const Bytes& jpeg, int marker) {
  std::size_t at = 2;
  while (jpeg[at + 1] != marker) at += 2 + (jpeg[at + 2] << 8 | jpeg[at + 3]);
  return at;
}

}  // namespace

// Strips are encoded in parallel as pictures of their own. They have the same tables, and each
// starts afresh on a byte boundary, which is just what a restart marker between them means.
void encode_jpeg(const Image& image, int quality, Bytes& file) {
  constexpr int kPixelsPerStrip = 1 << 18;
  constexpr int kStartOfFrame = 0xc0;
  constexpr int kStartOfScan = 0xda;
  constexpr int kScanHeaderBytes = 14;
  const int rows = 16 * ceil_div(kPixelsPerStrip / 16, image.width());
  std::vector<Bytes> strips(ceil_div(image.height(), rows));
  parallel_ranges(image.height(), rows, [&](int top, int bottom) {
    stbi_write_jpg_to_func(append_to_file, &strips[top / rows], image.width(), bottom - top, 4,
                           image.row(top).data(), quality);
  });

  const ByteSpan first = strips.front();
  const std::size_t frame = find_segment(strips.front(), kStartOfFrame);
  const std::size_t scan = find_segment(strips.front(), kStartOfScan);
  const int block_side = 8 * (first[frame + 11] >> 4);
  file.clear();
  append(file, first.first(frame + 5));
  append_big_endian(file, image.height(), 2);
  append(file, first.first(scan).subspan(frame + 7));
  append_big_endian(file, 0xffdd0004);  // The blocks from one restart to the next.
  append_big_endian(file, rows / block_side * ceil_div(image.width(), block_side), 2);
  append(file, first.subspan(scan, kScanHeaderBytes));
  for (std::size_t i = 0; i < strips.size(); ++i) {
    append(file, ByteSpan(strips[i]).subspan(scan + kScanHeaderBytes));
    if (i + 1 < strips.size()) file.back() = 0xd0 + i % 8;  // In place of the end marker.
  }
}

void encode_bmp(const Image& image, Bytes& file) {
  encode_losslessly(stbi_write_bmp_to_func, image, file);
}

void encode_tga(const Image& image, Bytes& file) {
  encode_losslessly(stbi_write_tga_to_func, image, file);
}

}  // namespace mode13
