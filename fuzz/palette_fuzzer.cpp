#include <algorithm>
#include <cstdint>

#include "color/dither.hpp"
#include "color/palette_file.hpp"
#include "mode13/error.hpp"

// Reads the input as a palette, and reduces a small picture to whatever parses.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mode13;
  try {
    const std::vector<Color> colors = parse_palette(Bytes(data, data + size), "fuzz.pal");
    std::vector<Pixel> palette(colors.size());
    std::ranges::transform(colors, palette.begin(), pack);
    Image image({9, 3});
    Pixel color = 0;
    for (Pixel& pixel : image.values()) pixel = color += 0x9e3779b1;
    Ditherer(palette, static_cast<Dither>(size % 4)).apply(image.view());
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
