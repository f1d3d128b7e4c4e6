#include "core/limits.hpp"

#include <fmt/format.h>

#include "mode13/error.hpp"

namespace mode13 {

void check_picture_size(std::string_view what, std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) throw Error(fmt::format("{} is empty ({}x{})", what, width, height));
  if (width > kMaxSide || height > kMaxSide ||
      static_cast<std::size_t>(width * height) > kMaxPixels) {
    throw Error(fmt::format("{} is {}x{}; the limit is {} a side and {} million pixels in all",
                            what, width, height, kMaxSide, kMaxPixels / 1'000'000));
  }
}

}  // namespace mode13
