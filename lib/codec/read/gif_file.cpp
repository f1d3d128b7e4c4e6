#include <gif_lib.h>

#include <array>

#include "codec/read/picture_file.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

// The blocks are walked here, to find each frame without decoding it; giflib decodes the pixels.
namespace mode13 {
namespace {

constexpr std::size_t kLongestLzwString = 4096;

struct GifControl {
  Patch::Disposal disposal = Patch::kKeep;
  int delay = 0;
  int transparent = NO_TRANSPARENT_COLOR;
};

void skip_gif_blocks(ByteReader& reader) {
  while (const int size = reader.byte()) reader.skip(size);
}

void skip_gif_palette(ByteReader& reader, int flags) {
  if ((flags & 0x80) != 0) reader.skip(6U << (flags & 7));
}

/// Reads the extensions before a frame, and stops at the byte that begins the frame or the trailer.
GifControl read_gif_extensions(ByteReader& reader, int& plays) {
  GifControl control;
  while (reader.peek(1)[0] == '!' || reader.peek(1)[0] == 0) {
    if (reader.byte() == 0) continue;  // Some writers pad between blocks.
    const int label = reader.byte();
    const ByteSpan block = reader.take(reader.byte());
    if (block.empty()) continue;
    const std::string_view name(reinterpret_cast<const char*>(block.data()), block.size());
    if (label == GRAPHICS_EXT_FUNC_CODE && block.size() >= 4) {
      const int disposal = block[0] >> 2 & 7;
      control = {Patch::kKeep, block[1] | block[2] << 8,
                 (block[0] & 1) != 0 ? block[3] : NO_TRANSPARENT_COLOR};
      if (disposal == DISPOSE_BACKGROUND) control.disposal = Patch::kClear;
      if (disposal == DISPOSE_PREVIOUS || disposal == 4) control.disposal = Patch::kRestore;
    } else if (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0") {
      const ByteSpan loop = reader.peek(1 + reader.peek(1)[0]);
      if (loop.size() >= 4 && loop[1] == 1) {
        const int repeats = loop[2] | loop[3] << 8;
        plays = repeats == 0 ? kForever : repeats + 1;
      }
    }
    skip_gif_blocks(reader);
  }
  return control;
}

void decode_gif_patch(ByteReader reader, const Patch& patch, ImageView to) {
  const auto read = [](GifFileType* file, GifByteType* bytes, int count) noexcept {
    try {
      return static_cast<int>(static_cast<ByteReader*>(file->UserData)->copy_to(bytes, count));
    } catch (const std::exception&) {
      return 0;
    }
  };
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  reader.seek(0);
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&reader, read, nullptr), close);
  if (!gif) throw_damaged("GIF", "its header cannot be read");

  reader.seek(patch.offset);
  int plays = 0;
  const int transparent = read_gif_extensions(reader, plays).transparent;
  reader.skip(1);
  const auto check = [](int status) {
    if (status != GIF_OK) throw_damaged("GIF", "a frame's pixels cannot be decoded");
  };
  check(DGifGetImageDesc(gif.get()));
  const ColorMapObject* map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
  if (map == nullptr) throw_damaged("GIF", "a frame has no palette");
  std::array<Pixel, 256> colors;
  colors.fill(pack(kBlack));
  for (int i = 0; i < map->ColorCount; ++i) {
    colors[i] = pack({map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue});
  }
  if (transparent != NO_TRANSPARENT_COLOR) colors[transparent] = 0;

  Bytes indices(to.width);
  const auto read_rows = [&](int first, int step) {
    for (int y = first; y < to.height && to.width > 0; y += step) {
      check(DGifGetLine(gif.get(), indices.data(), to.width));
      std::ranges::transform(indices, to.row(y).begin(), [&](int i) { return colors[i]; });
    }
  };
  if (!gif->Image.Interlace) return read_rows(0, 1);
  read_rows(0, 8);
  for (const int step : {8, 4, 2}) read_rows(step / 2, step);
}

}  // namespace

PictureFile open_gif(ByteReader reader) {
  const auto number = [&] { return static_cast<int>(reader.little_endian(2)); };
  reader.skip(6);
  PictureFile file{{number(), number()}, 1};
  const int flags = reader.byte();
  reader.skip(2);
  skip_gif_palette(reader, flags);

  // Only the trailer may be missing, as it is from files that some programs write.
  while (file.patches.empty() || reader.left() > 0) {
    const std::uint64_t offset = reader.position();
    const GifControl control = read_gif_extensions(reader, file.plays);
    const int kind = reader.byte();
    if (kind == ';') break;
    if (kind != ',') throw_damaged("GIF", "it has a block of no known kind");
    const Rect area{number(), number(), number(), number()};
    skip_gif_palette(reader, reader.byte());
    reader.skip(1);
    skip_gif_blocks(reader);
    if (file.patches.empty()) {
      // As in browsers, the first frame always fits.
      file.size = {std::max(file.size.width, area.x + area.width),
                   std::max(file.size.height, area.y + area.height)};
      check_picture_size("the picture", file.size.width, file.size.height);
    }
    if (!area.empty()) check_picture_size("a frame", area.width, area.height);
    if (reader.position() - offset < area.size().area() / kLongestLzwString) {
      throw_damaged("GIF", "a frame has too few pixels");
    }
    // Browsers show any delay under 2 cs for 10.
    const Fraction duration(control.delay < 2 ? 10 : control.delay, 100);
    file.add(
        {area, control.transparent != NO_TRANSPARENT_COLOR, control.disposal, duration, offset});
  }
  if (file.patches.empty()) throw_damaged("GIF", "it has no frames");
  file.decode = std::bind_front(decode_gif_patch, std::move(reader));
  return file;
}

}  // namespace mode13
