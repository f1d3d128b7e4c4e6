#include <fmt/format.h>

#include <array>
#include <bit>

#include "codec/read/picture_file.hpp"
#include "core/limits.hpp"
#include "core/pixels.hpp"
#include "mode13/error.hpp"

// Read here because stb_image refuses run-length files and misreads OS/2 palettes.
namespace mode13 {
namespace {

enum BmpCompression : std::uint32_t { kPlain, kRuns8, kRuns4, kMasks, kMasksWithAlpha = 6 };

struct BmpHeader {
  Size size;
  bool top_down = false;
  int bits = 0;
  std::uint32_t compression = kPlain;
  std::uint32_t data_offset = 0;
  std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.
  std::array<Pixel, 256> palette{};

  bool has_runs() const { return compression == kRuns8 || compression == kRuns4; }
  std::size_t row_bytes() const { return (std::size_t{1} * size.width * bits + 31) / 32 * 4; }
};

void read_bmp_masks(ByteReader& reader, std::uint32_t header_size, BmpHeader& header) {
  header.masks = {0xff0000, 0xff00, 0xff, header.bits == 32 ? kAlphaMask : 0};
  if (header.bits == 16) header.masks = {0x7c00, 0x3e0, 0x1f, 0};
  if (header.compression == kPlain) return;
  reader.seek(54);
  for (int i = 0; i < 3; ++i) header.masks[i] = reader.little_endian(4);
  const bool has_alpha = header_size >= 56 || header.compression == kMasksWithAlpha;
  header.masks[3] = has_alpha ? reader.little_endian(4) : 0;
}

BmpHeader read_bmp_header(ByteReader& reader) {
  BmpHeader header;
  reader.skip(10);
  header.data_offset = reader.little_endian(4);
  const std::uint32_t header_size = reader.little_endian(4);
  if (header_size < 12 || header_size > 124) throw_damaged("BMP", "its header has no known size");
  const bool os2 = header_size == 12;
  const std::int64_t width = static_cast<std::int32_t>(reader.little_endian(os2 ? 2 : 4));
  const std::int64_t height = static_cast<std::int32_t>(reader.little_endian(os2 ? 2 : 4));
  check_picture_size("the picture", width, std::abs(height));
  header.size = {static_cast<int>(width), static_cast<int>(std::abs(height))};
  header.top_down = height < 0;
  reader.skip(2);
  const int bits = header.bits = static_cast<int>(reader.little_endian(2));
  const std::uint32_t kind = header.compression = header_size >= 20 ? reader.little_endian(4) : 0;

  const bool direct = bits == 16 || bits == 24 || bits == 32;
  const bool indexed = bits == 1 || bits == 2 || bits == 4 || bits == 8;
  if (!((kind == kPlain && (direct || indexed)) || (kind == kRuns8 && bits == 8) ||
        (kind == kRuns4 && bits == 4) || ((kind == kMasks || kind == kMasksWithAlpha) && direct))) {
    throw Error(fmt::format("is a BMP of {} bits with compression {}, which cannot be read; {}",
                            bits, kind, "save it as PNG or as an uncompressed BMP"));
  }
  if (direct) read_bmp_masks(reader, header_size, header);

  header.palette.fill(pack(kBlack));
  reader.seek(14 + header_size);
  if (header.data_offset < reader.position()) throw_damaged("BMP", "its pixels are in its header");
  const int entry = os2 ? 3 : 4;
  for (int i = 0; indexed && i < 256 && reader.position() + entry <= header.data_offset; ++i) {
    header.palette[i] = pack(rgb(reader.little_endian(entry)));
  }
  reader.seek(header.data_offset);
  if (!header.has_runs() && reader.left() < header.row_bytes() * header.size.height) {
    throw_cut_short();
  }
  return header;
}

int packed_index(ByteSpan row, int x, int bits) {
  return row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

/// Pixels that the runs skip have the first colour.
void decode_bmp_runs(ByteReader& reader, const BmpHeader& header, ImageView to) {
  fill(to, header.palette[0]);
  int x = 0;
  int y = 0;
  const auto put = [&](int index) {
    if (x < to.width && y < to.height) to.at(x++, y) = header.palette[index];
  };
  // Some writers leave out the end mark once the last row is done.
  while (y < to.height) {
    const int count = reader.byte();
    const std::uint8_t value = reader.byte();
    if (count > 0) {
      const int period = 8 / header.bits;
      for (int i = 0; i < count; ++i) put(packed_index({&value, 1}, i % period, header.bits));
    } else if (value == 0) {
      x = 0;
      ++y;
    } else if (value == 1) {
      return;
    } else if (value == 2) {
      x = std::min(to.width, x + reader.byte());
      y += reader.byte();
    } else {
      const ByteSpan literal = reader.take((value * header.bits + 15) / 16 * std::size_t{2});
      for (int i = 0; i < value; ++i) put(packed_index(literal, i, header.bits));
    }
  }
}

/// Takes one channel out of a pixel and stretches it to 8 bits.
class BmpChannel {
 public:
  explicit BmpChannel(std::uint32_t mask)
      : mask_(mask), shift_(mask == 0 ? 0 : std::countr_zero(mask)) {
    const std::uint64_t largest = std::max(1U, mask >> shift_);
    scale_ = (std::uint64_t{255} << 40) / largest;
  }

  std::uint8_t operator()(std::uint32_t pixel) const {
    return (((pixel & mask_) >> shift_) * scale_ + (std::uint64_t{1} << 39)) >> 40;
  }

 private:
  std::uint32_t mask_;
  int shift_;
  std::uint64_t scale_;
};

void decode_bmp_rows(ByteReader& reader, const BmpHeader& header, ImageView to) {
  const BmpChannel red(header.masks[0]);
  const BmpChannel green(header.masks[1]);
  const BmpChannel blue(header.masks[2]);
  const BmpChannel alpha(header.masks[3]);
  const int step = header.bits / 8;
  Pixel seen = 0;
  for (int y = 0; y < to.height; ++y) {
    const ByteSpan row = reader.take(header.row_bytes());
    for (int x = 0; x < to.width; ++x) {
      if (header.bits <= 8) {
        seen |= to.at(x, y) = header.palette[packed_index(row, x, header.bits)];
        continue;
      }
      std::uint32_t value = 0;
      for (int i = 0; i < step; ++i) value |= std::uint32_t{row[x * step + i]} << (8 * i);
      seen |= to.at(x, y) = pack({red(value), green(value), blue(value), alpha(value)});
    }
  }
  // An alpha of zero throughout is padding, unless a mask says otherwise.
  if ((seen & kAlphaMask) != 0 || (header.compression != kPlain && header.masks[3] != 0)) return;
  for (int y = 0; y < to.height; ++y) {
    for (Pixel& pixel : to.row(y)) pixel |= kAlphaMask;
  }
}

}  // namespace

PictureFile open_bmp(ByteReader reader) {
  const BmpHeader header = read_bmp_header(reader);
  return PictureFile::still(header.size, [header, start = std::move(reader)](ImageView to) {
    if (!header.top_down) to = {&to.at(0, to.height - 1), to.width, to.height, -to.stride};
    ByteReader data = start;
    (header.has_runs() ? decode_bmp_runs : decode_bmp_rows)(data, header, to);
  });
}

}  // namespace mode13
