#include "support/gif_decoder.hpp"

#include <gif_lib.h>

#include <cstring>
#include <memory>
#include <stdexcept>

#include "core/files.hpp"

namespace mode13::test {
namespace {

int read_gif_bytes(GifFileType* file, GifByteType* to, int count) {
  ByteSpan& rest = *static_cast<ByteSpan*>(file->UserData);
  const std::size_t taken = std::min<std::size_t>(count, rest.size());
  std::copy_n(rest.begin(), taken, to);
  rest = rest.subspan(taken);
  return static_cast<int>(taken);
}

void require_of_gif(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("bad GIF: ") + what);
}

Color color_in(const ColorMapObject& table, int index) {
  require_of_gif(index < table.ColorCount, "an index is outside its table");
  return {table.Colors[index].Red, table.Colors[index].Green, table.Colors[index].Blue, 255};
}

/// Draws image `index` on `canvas`, returns what shows, and then disposes of it.
DecodedGifFrame play_gif_image(GifFileType& file, int index, Image& canvas) {
  const SavedImage& saved = file.SavedImages[index];
  const GifImageDesc& where = saved.ImageDesc;
  const Rect rect{where.Left, where.Top, where.Width, where.Height};
  require_of_gif(rect.x + rect.width <= file.SWidth && rect.y + rect.height <= file.SHeight,
                 "an image is outside the screen");
  GraphicsControlBlock control;
  require_of_gif(DGifSavedExtensionToGCB(&file, index, &control) == GIF_OK, "no control block");
  require_of_gif(control.DisposalMode != DISPOSE_PREVIOUS, "an unexpected disposal");
  const ColorMapObject& table = where.ColorMap != nullptr ? *where.ColorMap : *file.SColorMap;
  require_of_gif(control.TransparentColor < table.ColorCount, "no such transparent index");

  const ImageView part = canvas.view().crop(rect);
  const GifByteType* symbol = saved.RasterBits;
  for (int y = 0; y < rect.height; ++y) {
    for (Pixel& pixel : part.row(y)) {
      if (*symbol != control.TransparentColor) pixel = pack(color_in(table, *symbol));
      ++symbol;
    }
  }
  DecodedGifFrame frame{canvas, control.DelayTime, rect, where.ColorMap != nullptr};
  if (control.DisposalMode == DISPOSE_BACKGROUND) {
    for (int y = 0; y < rect.height; ++y) std::ranges::fill(part.row(y), 0);
  }
  return frame;
}

std::optional<int> repeats_in(const SavedImage& first) {
  for (int i = 0; i + 1 < first.ExtensionBlockCount; ++i) {
    const ExtensionBlock& block = first.ExtensionBlocks[i];
    if (block.ByteCount == 11 && std::memcmp(block.Bytes, "NETSCAPE2.0", 11) == 0) {
      const GifByteType* data = first.ExtensionBlocks[i + 1].Bytes;
      return data[1] | data[2] << 8;
    }
  }
  return {};
}

}  // namespace

int DecodedGif::duration() const {
  int total = 0;
  for (const DecodedGifFrame& frame : frames) total += frame.delay;
  return total;
}

const Image& DecodedGif::shown_at(int time) const {
  for (const DecodedGifFrame& frame : frames) {
    time -= frame.delay;
    if (time < 0) return frame.image;
  }
  throw std::out_of_range("the GIF has ended by then");
}

DecodedGif decode_gif(ByteSpan bytes) {
  const auto close = [](GifFileType* opened) { DGifCloseFile(opened, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> file(
      DGifOpen(&bytes, read_gif_bytes, nullptr), close);
  require_of_gif(file && DGifSlurp(file.get()) == GIF_OK, "giflib cannot read it");
  require_of_gif(bytes.empty(), "bytes follow the trailer");
  require_of_gif(file->SColorMap != nullptr, "no global table");

  DecodedGif gif;
  Image canvas({file->SWidth, file->SHeight}, 0);
  for (int i = 0; i < file->ImageCount; ++i) gif.frames.push_back(play_gif_image(*file, i, canvas));
  gif.replayed = play_gif_image(*file, 0, canvas).image;
  for (int i = 0; i < file->SColorMap->ColorCount; ++i) {
    gif.global_table.push_back(color_in(*file->SColorMap, i));
  }
  gif.repeats = repeats_in(file->SavedImages[0]);
  return gif;
}

DecodedGif decode_gif(const std::filesystem::path& file) {
  const Bytes bytes = read_file(file);
  return decode_gif(ByteSpan(bytes));
}

}  // namespace mode13::test
