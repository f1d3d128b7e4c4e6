#include <libexif/exif-data.h>

#include "codec/read/picture_file.hpp"

namespace mode13 {
namespace {

/// From 1 to 8; 1 is upright.
int exif_orientation(ByteSpan exif) {
  Bytes block{'E', 'x', 'i', 'f', 0, 0};
  block.insert(block.end(), exif.begin(), exif.end());
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(block.data(), block.size()), &exif_data_unref);
  if (!data) return 1;
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int value = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return value >= 1 && value <= 8 ? value : 1;
}

}  // namespace

PictureFile turned_upright(PictureFile still, ByteSpan exif) {
  const int orientation = exif.empty() ? 1 : exif_orientation(exif);
  if (orientation == 1) return still;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const Size size = transposed ? Size{still.size.height, still.size.width} : still.size;

  return PictureFile::still(size, [=, file = std::move(still)](ImageView to) {
    Image stored(file.size);
    file.decode(file.patches.front(), stored.view());
    const Pixel* corner =
        &stored.at(from_right ? stored.width() - 1 : 0, from_bottom ? stored.height() - 1 : 0);
    std::ptrdiff_t across = from_right ? -1 : 1;
    std::ptrdiff_t down = from_bottom ? -stored.width() : stored.width();
    if (transposed) std::swap(across, down);
    for (int y = 0; y < to.height; ++y) {
      for (int x = 0; x < to.width; ++x) to.at(x, y) = corner[y * down + x * across];
    }
  });
}

}  // namespace mode13
