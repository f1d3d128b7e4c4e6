#include "codec/png/png_chunks.hpp"

#include <libdeflate.h>

#include "codec/append.hpp"

namespace mode13 {

void append_chunk(Bytes& file, std::string_view type, const std::function<void()>& append_content) {
  extend(file, 4);
  const std::size_t start = file.size();
  append(file, bytes_of(type));
  append_content();
  const std::size_t length = file.size() - start - type.size();
  for (std::size_t i = 0; i < 4; ++i)
    file[start - 1 - i] = static_cast<std::uint8_t>(length >> (8 * i));
  append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

void append_png_header(Bytes& file, Size size, const PngLayout& layout) {
  append(file, bytes_of(kPngSignature));
  append_chunk(file, "IHDR", [&] {
    append_big_endian(file, size.width);
    append_big_endian(file, size.height);
    file.push_back(layout.format().depth);
    file.push_back(static_cast<std::uint8_t>(layout.format().color));
    append_big_endian(file, 0, 3);
  });
  append_chunk(file, kSoftwareText.substr(0, 4),
               [&] { append(file, bytes_of(kSoftwareText.substr(4))); });

  std::span<const Pixel> palette = layout.palette();
  if (palette.empty()) return;
  append_chunk(file, "PLTE", [&] {
    for (const Pixel pixel : palette) {
      const Color color = unpack(pixel);
      file.insert(file.end(), {color.r, color.g, color.b});
    }
  });
  while (!palette.empty() && palette.back() >= kAlphaMask)
    palette = palette.first(palette.size() - 1);
  if (palette.empty()) return;
  append_chunk(file, "tRNS", [&] {
    for (const Pixel pixel : palette) file.push_back(unpack(pixel).a);
  });
}

}  // namespace mode13
