#include "effects/sequence/mosaic.hpp"

#include "core/parallel.hpp"

namespace mode13 {
namespace {

/// Colours are weighted by alpha, so transparency tints nothing.
Pixel mean_color(ConstImageView block) {
  std::uint64_t red = 0;
  std::uint64_t green = 0;
  std::uint64_t blue = 0;
  std::uint64_t alpha = 0;
  for (int y = 0; y < block.height; ++y) {
    for (const Pixel pixel : block.row(y)) {
      const Color color = unpack(pixel);
      red += color.r * color.a;
      green += color.g * color.a;
      blue += color.b * color.a;
      alpha += color.a;
    }
  }
  if (alpha == 0) return pack(kTransparent);
  const auto mean = [](std::uint64_t sum, std::uint64_t count) {
    return static_cast<std::uint8_t>((sum + count / 2) / count);
  };
  return pack(
      {mean(red, alpha), mean(green, alpha), mean(blue, alpha), mean(alpha, block.size().area())});
}

}  // namespace

Dots mosaic_of(const Effect& effect, const Moment& moment, const Lattice& lattice,
               const Stage& stage) {
  Image picture(stage.size);
  draw_effect(effect, moment, kTransparent, 1, picture.view());

  Image mosaic(lattice.cells);
  parallel_for(mosaic.height(), [&](int row) {
    const int top = std::max(lattice.y + row * lattice.cell, 0);
    const int bottom = std::min(lattice.y + (row + 1) * lattice.cell, picture.height());
    for (int column = 0; column < mosaic.width(); ++column) {
      const int left = std::max(lattice.x + column * lattice.cell, 0);
      const int right = std::min(lattice.x + (column + 1) * lattice.cell, picture.width());
      mosaic.at(column, row) =
          mean_color(picture.view().crop({left, top, right - left, bottom - top}));
    }
  });
  return find_dots(mosaic.view(), stage.background, lattice.cells);
}

}  // namespace mode13
