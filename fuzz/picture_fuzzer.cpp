#include <cstdlib>

#include "codec/read/picture_file.hpp"
#include "codec/read_picture.hpp"
#include "codec/write_png.hpp"

/// Whatever can be read must also come back from a PNG unchanged.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mode13;
  constexpr std::size_t kMostPixels = 1 << 20;  // Larger pictures are legal, but only slow.
  Picture picture;
  try {
    const PictureFile file = open_picture({data, size}, "input");
    std::size_t pixels = 0;
    for (const Patch& patch : file.patches) pixels += file.size.area() + patch.area.size().area();
    if (pixels > kMostPixels) return 0;
    picture = read_picture({data, size}, "input");
  } catch (const Error&) {
    return 0;
  }
  const Image& last = picture.frames.back();
  if (read_image(encode_png(last.view()), "output") != last) std::abort();
  return 0;
}
