#include <algorithm>

#include "codec/deflate/symbols.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/deflate/symbols_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Compiled for each target for the sake of its shifts and bit counts, which take one
// instruction on CPUs with AVX2.
HWY_BEFORE_NAMESPACE();
namespace mode13::deflate::HWY_NAMESPACE {

void count_tokens(const Tokens& tokens, SymbolCounts& counts) {
  constexpr std::size_t kSampleSize = 6000;
  constexpr std::size_t kBurst = 24;  // Whole pixels of three or four bytes.
  const std::span<const Token> list = tokens.list;
  const std::uint32_t weight = std::max<std::size_t>(1, list.size() / kSampleSize);
  std::array<std::uint32_t, kFirstMatch + 1> seen{};
  for (std::size_t i = 0; i < list.size(); i += kBurst * weight) {
    for (const Token token : list.subspan(i, std::min(kBurst, list.size() - i))) {
      seen[std::min<int>(token, kFirstMatch)] += weight;
    }
  }

  const auto add_match = [&](Match match, std::uint32_t count) {
    const Ranged length = ranged_length(match.length);
    const Ranged distance = ranged_distance(match.distance);
    counts.main[length.symbol] += count;
    counts.distances[distance.symbol] += count;
    counts.extra_bits += count * (length.extra_bits + distance.extra_bits);
  };
  std::copy_n(seen.begin(), kEndOfBlock, counts.main.begin());
  for (std::uint16_t length = kShortestMatch; length <= kLongestMatch; ++length) {
    add_match({length, 1}, seen[kFirstRun + length]);
  }
  for (const Match match : tokens.matches) add_match(match, 1);
  if (weight > 1) {
    for (std::uint32_t& count : counts.main) ++count;
    ++counts.distances[0];
  }
  counts.main[kEndOfBlock] = 1;
}

/// A token's bits at the top of a word and their number at the bottom. Then the word itself is
/// the amount to shift by, and words add up to their total length.
using PackedCode = std::uint64_t;

HWY_INLINE PackedCode packed(std::uint64_t bits, unsigned length) {
  return std::rotr(bits, static_cast<int>(length)) | length;
}

HWY_INLINE PackedCode packed(Match match, const BlockCodes& codes) {
  std::uint64_t bits = 0;
  unsigned length = 0;
  const auto add = [&](const Code* alphabet, Ranged value) {
    const Code code = alphabet[value.symbol];
    bits |= std::uint64_t{code.bits | value.extra << code.length} << length;
    length += code.length + value.extra_bits;
  };
  add(codes.main.data(), ranged_length(match.length));
  add(codes.distances.data(), ranged_distance(match.distance));
  return packed(bits, length);
}

/// The codes of up to five tokens in a row. `bits` is right only if they fit in one write.
struct Joined {
  std::uint64_t bits;
  unsigned length;
};

template <int kCount>
HWY_INLINE Joined join(const Token* tokens, const PackedCode* table) {
  PackedCode bits = 0;
  PackedCode lengths = 0;
  for (int i = 0; i < kCount; ++i) {
    const PackedCode code = table[tokens[i]];
    bits = bits >> (code % 64) | code;
    lengths += code;
  }
  return {bits >> (-lengths % 64), static_cast<std::uint8_t>(lengths)};
}

HWY_NOINLINE BitWriter write_singly(std::span<const Token> tokens, const PackedCode* table,
                                    BitWriter writer) {
  for (const Token& token : tokens) {
    const Joined one = join<1>(&token, table);
    writer.put(one.bits, one.length);
  }
  return writer;
}

void write_tokens(const Tokens& tokens, const BlockCodes& codes, BitWriter& to) {
  Buffer<PackedCode> storage(kFirstMatch + tokens.matches.size());
  PackedCode* const table = storage.data();
  for (int i = 0; i < kEndOfBlock; ++i) table[i] = packed(codes.main[i].bits, codes.main[i].length);
  for (std::uint16_t length = kShortestMatch; length <= kLongestMatch; ++length) {
    table[kFirstRun + length] = packed({length, 1}, codes);
  }
  std::ranges::transform(tokens.matches, table + kFirstMatch,
                         [&](Match match) HWY_ATTR { return packed(match, codes); });

  BitWriter writer = to;  // In registers, where the bytes written cannot alias it.
  const Token* next = tokens.list.data();
  const Token* const end = next + tokens.list.size() / 8 * 8;
  for (; next != end; next += 8) {
    const Joined first = join<4>(next, table);
    const Joined second = join<4>(next + 4, table);
    if (HWY_LIKELY(first.length + second.length <= BitWriter::kMostBits)) {
      writer.put(first.bits | second.bits << first.length, first.length + second.length);
    } else if (std::max(first.length, second.length) <= BitWriter::kMostBits) {
      writer.put(first.bits, first.length);
      writer.put(second.bits, second.length);
    } else {
      writer = write_singly({next, 8}, table, writer);
    }
  }
  to = write_singly({next, tokens.list.size() % 8}, table, writer);
  to.put(codes.main[kEndOfBlock].bits, codes.main[kEndOfBlock].length);
}

}  // namespace mode13::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::deflate {

HWY_EXPORT(count_tokens);
HWY_EXPORT(write_tokens);

SymbolCounts count_symbols(const Tokens& tokens) {
  SymbolCounts counts;
  HWY_DYNAMIC_DISPATCH(count_tokens)(tokens, counts);
  return counts;
}

void write_symbols(const Tokens& tokens, const BlockCodes& codes, BitWriter& writer) {
  HWY_DYNAMIC_DISPATCH(write_tokens)(tokens, codes, writer);
}

}  // namespace mode13::deflate
#endif
