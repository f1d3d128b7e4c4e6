#pragma once

#include <vector>

#include "core/byte_sink.hpp"
#include "mode13/buffer.hpp"

namespace mode13::deflate {

inline constexpr int kShortestMatch = 3;
inline constexpr int kLongestMatch = 258;
inline constexpr int kFarthestMatch = 32768;

/// Bytes that are read, but change nothing, on either side of the data.
inline constexpr int kDataMargin = 64;

/// A byte, a run of the byte before, or a match. All three are an index into one table of codes,
/// so that counting and writing them takes no branch.
using Token = std::uint16_t;
inline constexpr int kFirstRun = 256 - kShortestMatch;             ///< Plus its length.
inline constexpr int kFirstMatch = kFirstRun + kLongestMatch + 1;  ///< Plus its number.

struct Match {
  std::uint16_t length;
  std::uint16_t distance;
};

/// Some data as tokens. It keeps its memory from one piece to the next.
struct Tokens {
  Buffer<Token> list;
  std::vector<Match> matches;

  // Working memory.
  Buffer<std::uint64_t> repeats;    ///< A bit a byte: whether it equals the one before.
  Buffer<std::uint64_t> edge_bits;  ///< A bit a byte: whether a run begins or has ended there.
  Buffer<int> edges;
  Buffer<std::uint16_t> last_seen;  ///< By a hash of some bytes, their place modulo 65536.

  /// The result is the same for every width of vector.
  void parse(ByteSpan data);
};

}  // namespace mode13::deflate
