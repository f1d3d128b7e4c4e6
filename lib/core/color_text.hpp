#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mode13/color.hpp"

namespace mode13 {

/// `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS colour name or `transparent`, in any case.
std::optional<Color> parse_color(std::string_view text);

/// Why `text` is no colour, and the mend.
std::string explain_bad_color(std::string_view text);

/// `#rrggbb`, or `#rrggbbaa` unless opaque.
std::string to_string(Color color);

}  // namespace mode13
