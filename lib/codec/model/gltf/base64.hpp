#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mode13/buffer.hpp"

namespace mode13 {

std::string to_base64(std::string_view bytes);

/// Nothing if `text` has a character that does not belong.
std::optional<Bytes> from_base64(std::string_view text);

}  // namespace mode13
