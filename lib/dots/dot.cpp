#include "dots/dot.hpp"

namespace mode13 {

Dots find_dots(ConstImageView picture, Color key, Size cells) {
  const int left = (cells.width - picture.width) / 2;
  const int top = (cells.height - picture.height) / 2;
  Dots dots;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Pixel color = picture.at(x, y);
      if ((color & kAlphaMask) != 0 && color != pack(key))
        dots.push_back({left + x, top + y, color});
    }
  }
  return dots;
}

}  // namespace mode13
