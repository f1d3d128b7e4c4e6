#include "mode13/animation.hpp"

#include "core/pixels.hpp"

namespace mode13 {

Image Animation::frame(int index) const {
  Image image;
  frame(index, image);
  return image;
}

void Animation::frame(int index, Image& image) const {
  image.resize(info().size());
  if (info().scale == Scale{}) return draw(index, image.view());
  Image drawn(info().drawn_size);
  draw(index, drawn.view());
  enlarge(drawn.view(), info().scale, image.view());
}

}  // namespace mode13
