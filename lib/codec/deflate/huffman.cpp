#include "codec/deflate/huffman.hpp"

#include <algorithm>
#include <array>

namespace mode13::deflate {
namespace {

constexpr int kSymbolBits = 9;
using LengthCounts = std::array<int, 16>;

/// How many leaves Huffman's tree has at each depth, with those below `longest` counted there.
/// `leaves` is rising, and so are the nodes as they are made: two queues do for a heap.
LengthCounts count_depths(std::span<const std::uint32_t> leaves, int longest) {
  const auto count = static_cast<int>(leaves.size());
  std::array<std::uint32_t, 2 * kMostSymbols> weight;
  std::array<int, 2 * kMostSymbols> parent;
  for (int i = 0; i < count; ++i) weight[i] = leaves[i] >> kSymbolBits;
  const int root = 2 * count - 2;
  for (int made = count, leaf = 0, node = count; made <= root; ++made) {
    std::uint32_t sum = 0;
    for (int child = 0; child < 2; ++child) {
      const bool takes_leaf = leaf < count && (node == made || weight[leaf] <= weight[node]);
      const int lightest = takes_leaf ? leaf++ : node++;
      sum += weight[lightest];
      parent[lightest] = made;
    }
    weight[made] = sum;
  }
  std::array<int, 2 * kMostSymbols>& depth = parent;
  depth[root] = 0;
  LengthCounts lengths{};
  for (int i = root - 1; i >= 0; --i) {
    depth[i] = depth[parent[i]] + 1;
    if (i < count) ++lengths[std::min(depth[i], longest)];
  }
  return lengths;
}

/// Shortening the deepest codes overfilled the tree. Each step frees one place at the bottom, by
/// pairing a code from there with the longest one above.
void make_room(LengthCounts& lengths, int longest) {
  int excess = -(1 << longest);
  for (int length = 1; length <= longest; ++length) excess += lengths[length] << (longest - length);
  for (; excess > 0; --excess) {
    int length = longest - 1;
    while (lengths[length] == 0) --length;
    --lengths[length];
    lengths[length + 1] += 2;
    --lengths[longest];
  }
}

std::uint16_t reversed(std::uint32_t bits, int length) {
  bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
  bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
  bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
  bits = (bits & 0x00ff) << 8 | bits >> 8;
  return static_cast<std::uint16_t>(bits >> (16 - length));
}

}  // namespace

void build_code(std::span<const std::uint32_t> counts, int longest, std::span<Code> codes) {
  constexpr std::uint32_t kLargestCount = UINT32_MAX >> kSymbolBits;
  // A count above a symbol sorts with no ties.
  std::array<std::uint32_t, kMostSymbols> leaves;
  std::size_t used = 0;
  for (std::uint32_t symbol = 0; symbol < counts.size(); ++symbol) {
    leaves[used] = std::min(counts[symbol], kLargestCount) << kSymbolBits | symbol;
    used += counts[symbol] > 0 ? 1 : 0;
  }
  // Some decoders refuse a code of fewer than two symbols.
  for (std::uint32_t symbol = 0; used < 2; ++symbol) {
    if (counts[symbol] == 0) leaves[used++] = symbol;
  }
  std::sort(leaves.begin(), leaves.begin() + used);
  LengthCounts lengths = count_depths({leaves.data(), used}, longest);
  make_room(lengths, longest);

  std::ranges::fill(codes, Code{});
  LengthCounts next_bits{};
  for (int length = 1; length <= longest; ++length) {
    next_bits[length] = (next_bits[length - 1] + lengths[length - 1]) << 1;
    for (int i = 0; i < lengths[length]; ++i) {
      codes[leaves[--used] % (1 << kSymbolBits)].length = static_cast<std::uint8_t>(length);
    }
  }
  for (Code& code : codes) {
    if (code.length > 0) code.bits = reversed(next_bits[code.length]++, code.length);
  }
}

}  // namespace mode13::deflate
