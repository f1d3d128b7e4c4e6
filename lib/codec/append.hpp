#pragma once

#include <cstring>
#include <string_view>

#include "core/byte_sink.hpp"
#include "mode13/buffer.hpp"

namespace mode13 {

inline ByteSpan bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Adds `count` bytes for the caller to write, and returns the first.
inline std::uint8_t* extend(Bytes& to, std::size_t count) {
  to.resize(to.size() + count);
  return to.data() + to.size() - count;
}

inline void append(Bytes& to, ByteSpan bytes) {
  if (!bytes.empty()) std::memcpy(extend(to, bytes.size()), bytes.data(), bytes.size());
}

inline void append_big_endian(Bytes& to, std::uint32_t value, int bytes = 4) {
  while (bytes-- > 0) to.push_back(static_cast<std::uint8_t>(value >> (8 * bytes)));
}

}  // namespace mode13
