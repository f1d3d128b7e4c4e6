#include "codec/read/png_pixels.hpp"

#include <libdeflate.h>

#include <cstring>

#include "codec/read/picture_file.hpp"
#include "core/math.hpp"

namespace mode13 {
namespace {

/// The pixels at (x + i `step_x`, y + j `step_y`), stored as a small picture of their own.
struct InterlacePass {
  int x, y, step_x, step_y;

  Size size_in(Size whole) const {
    const int width = ceil_div(whole.width - x, step_x);
    return {width, width == 0 ? 0 : ceil_div(whole.height - y, step_y)};
  }
};

constexpr InterlacePass kOnePass[] = {{0, 0, 1, 1}};
constexpr InterlacePass kAdam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                    {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

Bytes inflate_rows(ByteSpan compressed, std::size_t size) {
  constexpr std::size_t kBestDeflateRatio = 1032;
  if (compressed.size() < size / kBestDeflateRatio) throw_damaged("PNG", "it has too few pixels");
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // Some writers leave a few bytes too many, which other readers pass over.
  Bytes rows;
  for (const std::size_t room : {size, size + size / 4 + 65536}) {
    rows = Bytes(room + kRowMargin);
    std::size_t written = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        inflater.get(), compressed.data(), compressed.size(), rows.data(), room, &written);
    if (result == LIBDEFLATE_SUCCESS && written >= size) return rows;
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
  }
  throw_damaged("PNG", "its pixels cannot be decompressed");
}

/// Grey of up to 8 bits is expanded like an indexed picture.
std::vector<Pixel> palette_of(const PngHeader& header) {
  if (header.format.color == PngColor::kIndexed) return header.palette;
  if (header.format.color != PngColor::kGray || header.format.depth > 8) return {};
  std::vector<Pixel> grays(1 << header.format.depth);
  for (int i = 0; i < std::ssize(grays); ++i) {
    const bool hidden = header.transparent && header.transparent->front() == i;
    grays[i] = i * 255 / (grays.size() - 1) * 0x010101 | (hidden ? 0 : kAlphaMask);
  }
  return grays;
}

void expand_indices(const std::uint8_t* row, int depth, std::span<const Pixel> palette,
                    std::span<Pixel> to) {
  for (std::size_t x = 0; x < to.size(); ++x) {
    const std::size_t bit = x * depth;
    const std::size_t index =
        depth == 8 ? row[x] : row[bit / 8] >> (8 - depth - bit % 8) & ((1 << depth) - 1);
    if (index >= palette.size()) throw_damaged("PNG", "a pixel is outside its palette");
    to[x] = palette[index];
  }
}

void expand_channels(const std::uint8_t* row, const PngHeader& header, std::span<Pixel> to) {
  const bool deep = header.format.depth == 16;
  const int channels = header.format.channels();
  const auto next = [&] {
    const int first = *row++;
    return deep ? first << 8 | *row++ : first;
  };
  const auto to_byte = [&](int value) {
    return static_cast<std::uint8_t>(deep ? (value + 128) / 257 : value);
  };
  for (Pixel& pixel : to) {
    std::array<int, 3> color;
    color.fill(next());
    if (channels >= 3) color = {color[0], next(), next()};
    std::uint8_t alpha = color == header.transparent ? 0 : 255;
    if (channels % 2 == 0) alpha = to_byte(next());
    pixel = pack({to_byte(color[0]), to_byte(color[1]), to_byte(color[2]), alpha});
  }
}

void expand_row(const std::uint8_t* row, const PngHeader& header, std::span<const Pixel> palette,
                std::span<Pixel> to) {
  const auto [color, depth] = header.format;
  if (!palette.empty()) {
    expand_indices(row, depth, palette, to);
  } else if (depth == 8 && color == PngColor::kRgba) {
    std::memcpy(to.data(), row, to.size_bytes());
  } else if (depth == 8 && color == PngColor::kRgb && !header.transparent) {
    expand_rgb(row, to);
  } else {
    expand_channels(row, header, to);
  }
}

}  // namespace

void decode_png_pixels(const PngHeader& header, ByteSpan compressed, ImageView to) {
  using Passes = std::span<const InterlacePass>;
  const Passes passes = header.interlaced ? Passes(kAdam7) : Passes(kOnePass);
  std::size_t total = 0;
  for (const InterlacePass& pass : passes) {
    const Size size = pass.size_in(to.size());
    total += Size{1 + header.format.row_bytes(size.width), size.height}.area();
  }
  const Bytes filtered = inflate_rows(compressed, total);
  const std::vector<Pixel> palette = palette_of(header);

  const std::uint8_t* next = filtered.data();
  Buffer<Pixel> spaced(to.width);
  for (const InterlacePass& pass : passes) {
    const Size size = pass.size_in(to.size());
    const int count = header.format.row_bytes(size.width);
    Bytes above(count + kRowMargin, 0);
    Bytes row = above;
    for (int j = 0; j < size.height; ++j, next += 1 + count) {
      const auto filter = static_cast<PngFilter>(*next);
      if (filter > PngFilter::kPaeth) throw_damaged("PNG", "a row has no known filter");
      unfilter_row(filter, header.format.pixel_bytes(), next + 1, above.data(), count, row.data());
      const std::span<Pixel> target = to.row(pass.y + j * pass.step_y);
      if (pass.step_x == 1) {
        expand_row(row.data(), header, palette, target);
      } else {
        expand_row(row.data(), header, palette, std::span(spaced).first(size.width));
        for (int i = 0; i < size.width; ++i) target[pass.x + i * pass.step_x] = spaced[i];
      }
      std::swap(row, above);
    }
  }
}

}  // namespace mode13
