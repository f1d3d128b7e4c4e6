#include <fmt/format.h>
#include <libdeflate.h>

#include "codec/read/picture_file.hpp"
#include "codec/read/png_pixels.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

// PNG and APNG. Read here because stb_image knows no APNG, checks no checksum, and takes several
// times as long as libdeflate.
namespace mode13 {
namespace {

struct PngChunk {
  std::string type;
  std::uint64_t offset = 0;
  std::uint32_t length = 0;

  /// The chunk at the reader, which moves past it.
  static PngChunk next(ByteReader& reader) {
    const std::uint64_t offset = reader.position();
    const std::uint32_t length = reader.big_endian(4);
    const ByteSpan type = reader.take(4);
    PngChunk chunk{{type.begin(), type.end()}, offset, length};
    reader.skip(std::uint64_t{length} + 4);
    return chunk;
  }

  /// Its checked content, valid until the next read.
  ByteSpan content(ByteReader& reader, std::size_t least = 0) const {
    reader.seek(offset + 4);
    const ByteSpan all = reader.take(std::size_t{length} + 8);
    if (libdeflate_crc32(0, all.data(), all.size() - 4) != ByteReader(all.last(4)).big_endian(4)) {
      throw_damaged("PNG", fmt::format("the chunk at byte {} has a wrong checksum", offset));
    }
    if (length < least) throw_damaged("PNG", fmt::format("its {} chunk is too short", type));
    return all.subspan(4, length);
  }
};

Size read_png_size(ByteReader& fields) {
  const std::uint32_t width = fields.big_endian(4);
  const std::uint32_t height = fields.big_endian(4);
  check_picture_size("the picture", width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

PngHeader read_png_format(ByteReader& fields) {
  const int depth = fields.byte();
  const auto color = static_cast<PngColor>(fields.byte());
  const std::uint32_t methods = fields.big_endian(3);
  const bool packed = depth == 1 || depth == 2 || depth == 4;
  const bool whole = depth == 8 || depth == 16;
  const bool valid = (color == PngColor::kGray && (packed || whole)) ||
                     (color == PngColor::kIndexed && (packed || depth == 8)) ||
                     (whole && (color == PngColor::kRgb || color == PngColor::kGrayAlpha ||
                                color == PngColor::kRgba));
  if (!valid || methods > 1) throw_damaged("PNG", "its pixels are of no known kind");
  return {{color, depth}, methods == 1};
}

void read_png_palette(ByteSpan colors, PngHeader& header) {
  header.palette.clear();
  for (std::size_t i = 0; i + 3 <= colors.size() && header.palette.size() < 256; i += 3) {
    header.palette.push_back(pack({colors[i], colors[i + 1], colors[i + 2]}));
  }
}

void read_png_transparency(ByteSpan content, PngHeader& header) {
  const auto value = [&](int i) {
    return (content[2 * i] << 8 | content[2 * i + 1]) & ((1 << header.format.depth) - 1);
  };
  if (header.format.color == PngColor::kIndexed) {
    for (std::size_t i = 0; i < std::min(content.size(), header.palette.size()); ++i) {
      header.palette[i] = (header.palette[i] & ~kAlphaMask) | Pixel{content[i]} << 24;
    }
  } else if (header.format.color == PngColor::kGray && content.size() >= 2) {
    header.transparent = {value(0), value(0), value(0)};
  } else if (header.format.color == PngColor::kRgb && content.size() >= 6) {
    header.transparent = {value(0), value(1), value(2)};
  }
}

Patch read_frame_control(ByteSpan content, Size canvas) {
  ByteReader fields(content.subspan(4));
  const Size size = read_png_size(fields);
  const std::int64_t x = fields.big_endian(4);
  const std::int64_t y = fields.big_endian(4);
  const std::int64_t ticks = fields.big_endian(2);
  const std::int64_t rate = fields.big_endian(2);
  const int disposal = fields.byte();
  if (x + size.width > canvas.width || y + size.height > canvas.height || disposal > 2) {
    throw_damaged("APNG", "a frame lies outside the picture or has no known disposal");
  }
  // A frame with no delay lasts a tenth of a second in browsers.
  const Fraction duration = ticks == 0 ? Fraction(1, 10) : Fraction(ticks, rate == 0 ? 100 : rate);
  return {{static_cast<int>(x), static_cast<int>(y), size.width, size.height},
          fields.byte() != 0,
          static_cast<Patch::Disposal>(disposal),
          duration};
}

/// Joins and decodes the data chunks from `offset` to the next frame or the end.
void decode_png_at(ByteReader reader, const PngHeader& header, std::uint64_t offset, ImageView to) {
  Bytes compressed;
  reader.seek(offset);
  while (true) {
    const PngChunk chunk = PngChunk::next(reader);
    if (chunk.type == "IEND" || chunk.type == "fcTL") break;
    if (chunk.type != "IDAT" && chunk.type != "fdAT") continue;
    const std::size_t numbering = chunk.type == "fdAT" ? 4 : 0;
    const ByteSpan data = chunk.content(reader, numbering).subspan(numbering);
    compressed.resize(compressed.size() + data.size());
    std::ranges::copy(data, compressed.end() - std::ssize(data));
  }
  decode_png_pixels(header, compressed, to);
}

/// Lists the frames of an APNG, from its `acTL` chunk. Pixels before any `fcTL` are no frame.
void list_apng_frames(ByteReader& reader, const PngChunk& control, PictureFile& file) {
  ByteReader fields(control.content(reader, 8));
  const std::uint32_t frames = fields.big_endian(4);
  file.plays = static_cast<int>(std::min<std::uint32_t>(fields.big_endian(4), INT32_MAX));
  for (PngChunk chunk; (chunk = PngChunk::next(reader)).type != "IEND";) {
    if (chunk.type != "fcTL") continue;
    Patch patch = read_frame_control(chunk.content(reader, 26), file.size);
    patch.offset = reader.position();
    file.add(patch);
  }
  if (frames == 0 || frames != file.patches.size()) {
    throw_damaged("APNG", fmt::format("it has {} of {} frames", file.patches.size(), frames));
  }
}

}  // namespace

PictureFile open_png(ByteReader reader) {
  if (!std::ranges::equal(reader.take(8), kPngSignature, {}, {},
                          [](char c) { return static_cast<std::uint8_t>(c); })) {
    throw_damaged("PNG", "its line ends were changed; copy it as binary, not as text");
  }
  PngChunk chunk = PngChunk::next(reader);
  if (chunk.type == "CgBI") throw Error("is a PNG in Apple's own variant; save it as a plain PNG");
  if (chunk.type != "IHDR") throw_damaged("PNG", "it has no header");
  ByteReader fields(chunk.content(reader, 13));
  PictureFile file{read_png_size(fields)};
  PngHeader header = read_png_format(fields);

  Bytes exif;
  std::optional<PngChunk> animation;
  while ((chunk = PngChunk::next(reader)).type != "IDAT") {
    if (chunk.type == "IEND") throw_damaged("PNG", "it has no pixels");
    // Tools that edit texts and profiles often leave their checksums wrong. Any other chunk with
    // a wrong one may be a `tRNS` whose name was hit.
    if (chunk.type.ends_with("Xt") || chunk.type == "iCCP") continue;
    const ByteSpan content = chunk.content(reader);
    if (chunk.type == "PLTE") read_png_palette(content, header);
    if (chunk.type == "tRNS") read_png_transparency(content, header);
    if (chunk.type == "eXIf") exif.assign(content.begin(), content.end());
    if (chunk.type == "acTL") animation = chunk;
  }
  if (header.format.color == PngColor::kIndexed && header.palette.empty()) {
    throw_damaged("PNG", "it has no palette");
  }
  if (!animation) {
    const auto decode = std::bind_front(decode_png_at, reader, header, chunk.offset);
    return turned_upright(PictureFile::still(file.size, decode), exif);
  }
  list_apng_frames(reader, *animation, file);
  file.decode = [reader, header](const Patch& patch, ImageView to) {
    decode_png_at(reader, header, patch.offset, to);
  };
  return file;
}

}  // namespace mode13
