#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "mode13/image.hpp"

namespace mode13::test {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The text of the `Error` that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

/// Calls `work` on every vector target, and at 1, 2 and 7 threads.
void on_every_machine(const std::function<void()>& work);

/// The largest difference in any channel.
int distance(Pixel a, Pixel b);

/// The share of pixels that are within `levels` of `expected(x, y)`.
double share_within(const Image& image, int levels, const std::function<Pixel(int, int)>& expected);

/// Seeded noise. Unless `opaque`, alpha is a mix of 0, 255 and values between.
Image noise_image(Size size, int seed, bool opaque = true);

}  // namespace mode13::test
