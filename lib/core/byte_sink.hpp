#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace mode13 {

using ByteSpan = std::span<const std::uint8_t>;

/// Takes a file's bytes in order, and throws an `Error` if it cannot.
using ByteSink = std::function<void(ByteSpan)>;

}  // namespace mode13
