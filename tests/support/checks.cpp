#include "support/checks.hpp"

#include <cstdlib>

#include "core/random.hpp"
#include "mode13/error.hpp"
#include "mode13/runtime.hpp"
#include "support/catch.hpp"

namespace mode13::test {

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

void on_every_machine(const std::function<void()>& work) {
  for (const std::string& target : simd_targets()) {
    CAPTURE(target);
    use_simd(target);
    work();
  }
  use_simd("auto");
  for (const int threads : {1, 2, 7}) {
    CAPTURE(threads);
    with_threads(threads, work);
  }
}

int distance(Pixel a, Pixel b) {
  int largest = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    largest = std::max(largest, std::abs(static_cast<int>((a >> shift) & 0xff) -
                                         static_cast<int>((b >> shift) & 0xff)));
  }
  return largest;
}

double share_within(const Image& image, int levels,
                    const std::function<Pixel(int, int)>& expected) {
  double close = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (distance(image.at(x, y), expected(x, y)) <= levels) ++close;
    }
  }
  return close / static_cast<double>(image.size().area());
}

Image noise_image(Size size, int seed, bool opaque) {
  Random random(seed, "test image");
  Image image(size);
  for (Pixel& pixel : image.values()) {
    pixel = static_cast<Pixel>(random.next());
    const int kind = opaque ? 0 : random.below(3);
    if (kind == 0) pixel |= kAlphaMask;
    if (kind == 1) pixel &= ~kAlphaMask;
  }
  return image;
}

}  // namespace mode13::test
