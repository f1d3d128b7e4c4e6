#include "codec/read/picture_file.hpp"
#include "codec/read/stb_decode.hpp"
#include "core/limits.hpp"

namespace mode13 {

PictureFile open_tga(ByteReader reader) {
  constexpr int kAlphaBits = 0x0f;
  constexpr int kRightToLeft = 0x10;
  constexpr int kLongestRun = 128;

  reader.skip(12);
  const Size size{static_cast<int>(reader.little_endian(2)),
                  static_cast<int>(reader.little_endian(2))};
  reader.skip(1);
  const int flags = reader.byte();
  check_picture_size("the picture", size.width, size.height);
  if (reader.left() < size.area() / kLongestRun * 2) throw_cut_short();

  return PictureFile::still(size, [flags, start = std::move(reader)](ImageView to) {
    stb_decode_tga(start, to);
    Pixel seen = 0;
    for (int y = 0; y < to.height; ++y) {
      if ((flags & kRightToLeft) != 0) std::ranges::reverse(to.row(y));
      for (const Pixel pixel : to.row(y)) seen |= pixel;
    }
    // An alpha of zero throughout is padding, unless the header says otherwise.
    if ((seen & kAlphaMask) != 0 || (flags & kAlphaBits) != 0) return;
    for (int y = 0; y < to.height; ++y) {
      for (Pixel& pixel : to.row(y)) pixel |= kAlphaMask;
    }
  });
}

}  // namespace mode13
