#pragma once

#include <optional>
#include <string>

#include "mode13/image.hpp"

namespace mode13 {

/// One step of the report's viewer: an element with the expected, actual and difference pictures in
/// it, as far as there are any. A large frame is cut down to where it differs, not scaled, so that
/// a single wrong pixel still shows.
std::string report_frame(const std::optional<Image>& expected, const Image& actual, int tolerance,
                         std::string caption);

}  // namespace mode13
