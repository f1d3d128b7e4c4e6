#include "golden/report_frame.hpp"

#include <fmt/format.h>

#include "batch/markup.hpp"
#include "codec/model/gltf/base64.hpp"
#include "codec/write_png.hpp"
#include "golden/difference.hpp"

namespace mode13 {
namespace {

constexpr Size kLargestShown{1280, 720};

/// The part of `image` that is shown, as near as can be to centred on (x, y).
Rect window_on(const Image& image, int x, int y) {
  const int width = std::min(image.width(), kLargestShown.width);
  const int height = std::min(image.height(), kLargestShown.height);
  return {std::clamp(x - width / 2, 0, image.width() - width),
          std::clamp(y - height / 2, 0, image.height() - height), width, height};
}

Rect middle_of(const Image& image) {
  return window_on(image, image.width() / 2, image.height() / 2);
}

std::string panel(std::string_view kind, const Image& image, Rect window) {
  const Bytes png = encode_png(image.view().crop(window));
  return fmt::format(R"(<figure><figcaption>{0}</figcaption>)"
                     R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}"></figure>)",
                     kind, to_base64({reinterpret_cast<const char*>(png.data()), png.size()}));
}

std::string empty_panel(std::string_view kind, std::string_view why) {
  return fmt::format(R"(<figure><figcaption>{}</figcaption><p class="absent">{}</p></figure>)",
                     kind, why);
}

}  // namespace

std::string report_frame(const std::optional<Image>& expected, const Image& actual, int tolerance,
                         std::string caption) {
  Rect window = middle_of(actual);
  std::string panels;
  if (!expected) {
    panels = empty_panel("expected", "No picture of this frame is stored.") +
             panel("actual", actual, window);
  } else if (expected->size() != actual.size()) {
    panels = panel("expected", *expected, middle_of(*expected)) + panel("actual", actual, window) +
             empty_panel("difference", "The sizes differ.");
  } else {
    Image difference(actual.size());
    paint_difference(expected->view(), actual.view(), {tolerance}, difference.view());
    const std::span<const Pixel> pixels = difference.values();
    const auto first =
        static_cast<int>(std::ranges::find(pixels, kDifferentPixel) - pixels.begin());
    if (first < std::ssize(pixels)) {
      window = window_on(actual, first % actual.width(), first / actual.width());
    }
    panels = panel("expected", *expected, window) + panel("actual", actual, window) +
             panel("difference", difference, window);
  }
  if (window.size() != actual.size()) {
    caption +=
        fmt::format(" (showing {}x{} at {}, {})", window.width, window.height, window.x, window.y);
  }
  return fmt::format("<div class=\"frame\" data-caption=\"{}\">{}</div>\n", escape_markup(caption),
                     panels);
}

}  // namespace mode13
