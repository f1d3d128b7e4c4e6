#include <turbojpeg.h>

#include "codec/read/picture_file.hpp"
#include "core/limits.hpp"
#include "mode13/error.hpp"

namespace mode13 {
namespace {

/// Cameras and editors leave these in files whose pixels are whole.
bool is_harmless_jpeg_warning(std::string_view message) {
  constexpr std::string_view kHarmless[] = {"extraneous", "JFIF", "SOS parameters", "Adobe"};
  return std::ranges::any_of(
      kHarmless, [&](std::string_view word) { return message.find(word) != message.npos; });
}

/// Photoshop stores how much each ink lets through.
void inks_to_light(ImageView image) {
  for (int y = 0; y < image.height; ++y) {
    for (Pixel& pixel : image.row(y)) {
      const Color inks = unpack(pixel);
      const auto light = [&](int ink) {
        return static_cast<std::uint8_t>((ink * inks.a + 127) / 255);
      };
      pixel = pack({light(inks.r), light(inks.g), light(inks.b)});
    }
  }
}

/// `reader` stands at the first scan.
void decode_jpeg(ByteReader reader, bool cmyk, ImageView to) {
  const std::size_t first_scan = reader.position();
  reader.seek(0);
  const ByteSpan file = reader.take(reader.left());
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  if (text.find("\xff\xd9", first_scan) == text.npos) throw_cut_short();

  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), &tjDestroy);
  // The accurate transform is in integers, and the same with any vector instructions.
  if (tjDecompress2(decoder.get(), file.data(), file.size(),
                    reinterpret_cast<unsigned char*>(to.data), to.width,
                    static_cast<int>(to.stride * sizeof(Pixel)), to.height,
                    cmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) != 0) {
    const bool is_warning = tjGetErrorCode(decoder.get()) == TJERR_WARNING;
    const char* message = tjGetErrorStr2(decoder.get());
    if (!is_warning || !is_harmless_jpeg_warning(message)) throw_damaged("JPEG", message);
  }
  if (cmyk) inks_to_light(to);
}

}  // namespace

PictureFile open_jpeg(ByteReader reader) {
  constexpr int kProgressive = 0xc2;
  constexpr int kStartOfScan = 0xda;
  constexpr int kExif = 0xe1;
  constexpr std::string_view kExifName{"Exif\0\0", 6};

  Size size;
  bool cmyk = false;
  Bytes exif;
  reader.skip(2);
  for (int marker = 0; marker != kStartOfScan;) {
    while (reader.byte() != 0xff) continue;
    while ((marker = reader.byte()) == 0xff) continue;
    const std::uint32_t length = reader.big_endian(2);
    if (length < 2) throw_damaged("JPEG", "a segment has no length");
    const ByteSpan data = reader.take(length - 2);
    const bool begins_frame = marker >> 4 == 0xc && (marker == 0xc0 || marker % 4 != 0);
    if (begins_frame && data.size() >= 6) {
      if (size.area() != 0) throw_damaged("JPEG", "it gives its size twice");
      if (marker > kProgressive || data[0] != 8) {
        throw Error("is a lossless, arithmetic or 12-bit JPEG; save it as a plain JPEG or a PNG");
      }
      size = {data[3] << 8 | data[4], data[1] << 8 | data[2]};
      cmyk = data[5] == 4;
      check_picture_size("the picture", size.width, size.height);
    } else if (marker == kExif && exif.empty() && data.size() > kExifName.size() &&
               std::equal(kExifName.begin(), kExifName.end(), data.begin())) {
      exif.assign(data.begin() + kExifName.size(), data.end());
    }
  }
  if (size.area() == 0) throw_damaged("JPEG", "it does not give its size");
  // Each block of 64 pixels takes at least a bit.
  if (reader.left() < size.area() / 512) throw_cut_short();
  return turned_upright(PictureFile::still(size, std::bind_front(decode_jpeg, reader, cmyk)), exif);
}

}  // namespace mode13
