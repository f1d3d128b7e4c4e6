#pragma once

#include <cstdint>
#include <span>

namespace mode13::deflate {

inline constexpr int kMostSymbols = 286;

struct Code {
  std::uint16_t bits = 0;  ///< In the order of writing, from the lowest.
  std::uint8_t length = 0;
};

/// A complete canonical code for the symbols that occur, with none longer than `longest`.
void build_code(std::span<const std::uint32_t> counts, int longest, std::span<Code> codes);

}  // namespace mode13::deflate
