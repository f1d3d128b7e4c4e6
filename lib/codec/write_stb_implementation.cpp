#include "codec/append.hpp"
#include "codec/png/png_rows.hpp"
#include "codec/write_stb.hpp"
#include "core/pixels.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

namespace mode13 {
namespace {

void append_to_file(void* file, void* bytes, int count) {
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

}  // namespace

void encode_bmp(const Image& image, Bytes& file) {
  encode_losslessly(stbi_write_bmp_to_func, image, file);
}

void encode_tga(const Image& image, Bytes& file) {
  encode_losslessly(stbi_write_tga_to_func, image, file);
}

}  // namespace mode13
