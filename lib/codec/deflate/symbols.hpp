#pragma once

#include <array>
#include <bit>

#include "codec/deflate/bit_writer.hpp"
#include "codec/deflate/huffman.hpp"
#include "codec/deflate/tokens.hpp"

// The alphabets of RFC 1951, and tokens as symbols of them.
namespace mode13::deflate {

inline constexpr int kEndOfBlock = 256;
inline constexpr int kDistanceSymbols = 30;
inline constexpr int kLongestCode = 15;

/// A length or a distance: the symbol for its range, and then bits for its place in the range.
struct Ranged {
  unsigned symbol;
  unsigned extra;
  unsigned extra_bits;
};

/// Ranges double in size after every 2^`log_group` symbols.
constexpr Ranged ranged(unsigned value, unsigned log_group) {
  const unsigned extra_bits = std::bit_width(value >> (log_group + 1));
  return {(extra_bits << log_group) + (value >> extra_bits), value & ((1U << extra_bits) - 1),
          extra_bits};
}

constexpr Ranged ranged_distance(unsigned distance) { return ranged(distance - 1, 1); }

constexpr Ranged ranged_length(unsigned length) {
  Ranged result = length == kLongestMatch ? Ranged{28, 0, 0} : ranged(length - kShortestMatch, 2);
  result.symbol += kEndOfBlock + 1;
  return result;
}

struct SymbolCounts {
  std::array<std::uint32_t, kMostSymbols> main{};  ///< Literals, the end, and lengths.
  std::array<std::uint32_t, kDistanceSymbols> distances{};
  std::uint64_t extra_bits = 0;
};

struct BlockCodes {
  std::array<Code, kMostSymbols> main;
  std::array<Code, kDistanceSymbols> distances;
};

/// A long list is only sampled, but no symbol that occurs is counted as zero.
SymbolCounts count_symbols(const Tokens& tokens);

/// Writes the tokens, and the end of the block.
void write_symbols(const Tokens& tokens, const BlockCodes& codes, BitWriter& writer);

}  // namespace mode13::deflate
