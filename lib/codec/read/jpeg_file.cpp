#include "codec/read/picture_file.hpp"
#include "codec/read/stb_decode.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

namespace mode13 {

PictureFile open_jpeg(ByteReader reader) {
  constexpr int kProgressive = 0xc2;
  constexpr int kStartOfScan = 0xda;
  constexpr int kExif = 0xe1;
  constexpr std::string_view kExifName{"Exif\0\0", 6};

  Size size;
  Bytes exif;
  reader.skip(2);
  for (int marker = 0; marker != kStartOfScan;) {
    while (reader.byte() != 0xff) continue;
    while ((marker = reader.byte()) == 0xff) continue;
    const std::uint32_t length = reader.big_endian(2);
    if (length < 2) throw_damaged("JPEG", "a segment has no length");
    const ByteSpan data = reader.take(length - 2);
    const bool begins_frame = marker >> 4 == 0xc && (marker == 0xc0 || marker % 4 != 0);
    if (begins_frame && data.size() >= 5) {
      if (marker > kProgressive || data[0] != 8) {
        throw Error("is a lossless, arithmetic or 12-bit JPEG; save it as a plain JPEG or a PNG");
      }
      size = {data[3] << 8 | data[4], data[1] << 8 | data[2]};
      check_picture_size("the picture", size.width, size.height);
    } else if (marker == kExif && exif.empty() && data.size() > kExifName.size() &&
               std::equal(kExifName.begin(), kExifName.end(), data.begin())) {
      exif.assign(data.begin() + kExifName.size(), data.end());
    }
  }
  if (size.area() == 0) throw_damaged("JPEG", "it does not give its size");
  // Each block of 64 pixels takes at least a bit.
  if (reader.left() < size.area() / 512) throw_cut_short();
  return turned_upright(PictureFile::still(size, std::bind_front(stb_decode, reader, "JPEG")),
                        exif);
}

}  // namespace mode13
