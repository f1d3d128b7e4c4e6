#include "codec/deflate/deflate.hpp"

#include <algorithm>
#include <numeric>

#include "codec/deflate/symbols.hpp"

namespace mode13::deflate {
namespace {

/// Code lengths with their runs shortened by the symbols 16, 17 and 18.
std::vector<Ranged> shorten_runs(std::span<const std::uint8_t> lengths) {
  std::vector<Ranged> symbols;
  symbols.reserve(lengths.size());
  for (std::size_t i = 0; i < lengths.size();) {
    const unsigned length = lengths[i];
    const unsigned most = std::min<std::size_t>(length == 0 ? 138 : 6, lengths.size() - i);
    unsigned run = 1;
    while (run < most && lengths[i + run] == length) ++run;
    if (run >= 3 && length == 0) {
      symbols.push_back(run >= 11 ? Ranged{18, run - 11, 7} : Ranged{17, run - 3, 3});
    } else if (run >= 3 && i > 0 && lengths[i - 1] == length) {
      symbols.push_back({16, run - 3, 2});
    } else {
      symbols.push_back({length, 0, 0});
      run = 1;
    }
    i += run;
  }
  return symbols;
}

void write_block_header(const BlockCodes& codes, bool is_last, BitWriter& writer) {
  constexpr int kDynamicCodes = 2;
  constexpr std::array kOrder{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  writer.put(kDynamicCodes << 1 | (is_last ? 1 : 0), 3);

  std::vector<std::uint8_t> lengths;
  const auto list = [&](std::span<const Code> alphabet, std::size_t fewest) {
    while (alphabet.size() > fewest && alphabet.back().length == 0) {
      alphabet = alphabet.first(alphabet.size() - 1);
    }
    writer.put(alphabet.size() - fewest, 5);
    for (const Code code : alphabet) lengths.push_back(code.length);
  };
  list(codes.main, kEndOfBlock + 1);
  list(codes.distances, 1);

  const std::vector<Ranged> symbols = shorten_runs(lengths);
  std::array<std::uint32_t, kOrder.size()> counts{};
  for (const Ranged& symbol : symbols) ++counts[symbol.symbol];
  std::array<Code, kOrder.size()> length_codes;
  build_code(counts, 7, length_codes);
  std::size_t listed = kOrder.size();
  while (listed > 4 && length_codes[kOrder[listed - 1]].length == 0) --listed;
  writer.put(listed - 4, 4);
  for (std::size_t i = 0; i < listed; ++i) writer.put(length_codes[kOrder[i]].length, 3);
  for (const Ranged& symbol : symbols) {
    const Code code = length_codes[symbol.symbol];
    writer.put(code.bits | symbol.extra << code.length, code.length + symbol.extra_bits);
  }
}

/// The entropy in bits, but at least one a symbol, as in a Huffman code.
std::uint64_t estimate_code(std::span<const std::uint32_t> counts) {
  // The bits of a float are its logarithm, within 0.09, plus a constant.
  constexpr int kFractionBits = 23;
  const auto log2 = [](std::uint32_t n) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(n));
  };
  const std::uint32_t total = log2(std::accumulate(counts.begin(), counts.end(), 0U));
  std::uint64_t sum = 0;
  for (const std::uint32_t count : counts) {
    sum += std::uint64_t{count} * std::max(total - log2(count), 1U << kFractionBits);
  }
  return sum >> kFractionBits;
}

}  // namespace

void compress_piece(ByteSpan data, bool is_last, Tokens& tokens, Bytes& piece) {
  tokens.parse(data);
  const SymbolCounts counts = count_symbols(tokens);
  BlockCodes codes;
  build_code(counts.main, kLongestCode, codes.main);
  build_code(counts.distances, kLongestCode, codes.distances);

  // No byte takes over 16 bits, no token over 48, and the header under 600 bytes.
  piece.clear();
  piece.resize(std::min(2 * data.size(), 6 * tokens.list.size()) + 1024);
  BitWriter writer(piece.data());
  write_block_header(codes, is_last, writer);
  write_symbols(tokens, codes, writer);
  if (!is_last) writer.put(0, 3);
  writer.align();
  if (!is_last) writer.put(0xffff0000, 32);
  piece.resize(writer.end() - piece.data());
}

std::uint64_t estimate_bits(ByteSpan data, Tokens& tokens) {
  tokens.parse(data);
  const SymbolCounts counts = count_symbols(tokens);
  return estimate_code(counts.main) + estimate_code(counts.distances) + counts.extra_bits;
}

std::uint32_t join_adler32(std::uint32_t first, std::uint32_t second, std::size_t second_size) {
  constexpr std::uint64_t kModulus = 65521;
  // Each sum of the second began at 1, where the first left off instead.
  const std::uint64_t carried = (first & 0xffff) + kModulus - 1;
  const std::uint64_t low = (carried + (second & 0xffff)) % kModulus;
  const std::uint64_t high = ((first >> 16) + (second >> 16) + carried * second_size) % kModulus;
  return static_cast<std::uint32_t>(high << 16 | low);
}

}  // namespace mode13::deflate
