#include "codec/write_png.hpp"

#include "codec/png/png_chunks.hpp"
#include "codec/read/byte_reader.hpp"

namespace mode13 {

Bytes encode_png(ConstImageView pixels, const PngOptions& options) {
  PngCompressor compressor;
  Bytes file;
  encode_png(pixels, options, compressor, file);
  return file;
}

void encode_png(ConstImageView pixels, const PngOptions& options, PngCompressor& compressor,
                Bytes& file) {
  const PngLayout layout(survey_colors(pixels), options.palette);
  file.clear();
  append_png_header(file, {pixels.width * options.scale.x, pixels.height * options.scale.y},
                    layout);
  append_chunk(file, "IDAT", [&] {
    compressor.append({pixels, options.scale, layout}, options.compression, file);
  });
  append_chunk(file, "IEND", [] {});
}

bool is_own_png(const std::filesystem::path& file) {
  try {
    ByteReader reader(file);
    reader.seek(kSoftwareTextOffset);
    return std::ranges::equal(reader.take(kSoftwareText.size()), kSoftwareText);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace mode13
