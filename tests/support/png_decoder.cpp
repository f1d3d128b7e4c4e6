#include "support/png_decoder.hpp"

#include <png.h>

#include <cstring>
#include <stdexcept>

#include "core/files.hpp"

namespace mode13::test {
namespace {

struct LibpngReader {
  [[noreturn]] static void fail(png_structp /*png*/, const char* message) {
    throw std::runtime_error(std::string("libpng: ") + message);
  }

  static void read(png_structp png, png_bytep to, std::size_t count) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (count > rest.size()) fail(png, "the file is cut short");
    std::memcpy(to, rest.data(), count);
    rest = rest.subspan(count);
  }

  ~LibpngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, fail);
  png_infop info = png_create_info_struct(png);
};

std::vector<Color> libpng_palette(const LibpngReader& reader) {
  png_colorp colors = nullptr;
  png_bytep alphas = nullptr;
  int color_count = 0;
  int alpha_count = 0;
  png_get_PLTE(reader.png, reader.info, &colors, &color_count);
  png_get_tRNS(reader.png, reader.info, &alphas, &alpha_count, nullptr);
  std::vector<Color> palette(color_count);
  for (int i = 0; i < color_count; ++i) {
    palette[i] = {colors[i].red, colors[i].green, colors[i].blue};
    if (alphas != nullptr && i < alpha_count) palette[i].a = alphas[i];
  }
  return palette;
}

}  // namespace

DecodedPng decode_png(ByteSpan bytes) {
  const LibpngReader reader;
  png_set_read_fn(reader.png, &bytes, LibpngReader::read);
  png_read_info(reader.png, reader.info);
  const Size size{static_cast<int>(png_get_image_width(reader.png, reader.info)),
                  static_cast<int>(png_get_image_height(reader.png, reader.info))};
  DecodedPng decoded{Image(size), png_get_color_type(reader.png, reader.info),
                     png_get_bit_depth(reader.png, reader.info), libpng_palette(reader)};

  png_set_expand(reader.png);
  png_set_scale_16(reader.png);
  png_set_gray_to_rgb(reader.png);
  png_set_add_alpha(reader.png, 0xff, PNG_FILLER_AFTER);
  png_set_interlace_handling(reader.png);
  png_read_update_info(reader.png, reader.info);
  std::vector<png_bytep> rows(size.height);
  for (int y = 0; y < size.height; ++y)
    rows[y] = reinterpret_cast<png_bytep>(&decoded.image.at(0, y));
  png_read_image(reader.png, rows.data());
  png_read_end(reader.png, nullptr);
  return decoded;
}

DecodedPng decode_png(const std::filesystem::path& file) { return decode_png(read_file(file)); }

}  // namespace mode13::test
