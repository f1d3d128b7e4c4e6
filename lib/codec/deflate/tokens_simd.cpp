#include <algorithm>
#include <bit>
#include <cstring>

#include "codec/deflate/tokens.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codec/deflate/tokens_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Filtered pixels are mostly runs of zero and noise. Runs are found exactly, from bit masks. Other
// repeats are looked for only as often as the search pays, for its branches cannot be predicted.
HWY_BEFORE_NAMESPACE();
namespace mode13::deflate::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> kU8;
constexpr hn::ScalableTag<std::uint16_t> kU16;
constexpr hn::ScalableTag<std::uint64_t> kU64;
constexpr int kBytes = static_cast<int>(hn::MaxLanes(kU8));

/// A vector of words of a long row of bits, from `kShift` bits further on.
template <int kShift>
HWY_INLINE auto later_bits(const std::uint64_t* words) {
  return hn::ShiftRight<kShift>(hn::LoadU(kU64, words)) |
         hn::ShiftLeft<64 - kShift>(hn::LoadU(kU64, words + 1));
}

/// Marks the edges of every run of at least 8 repeats. Shorter ones take more bits than they save.
void mark_runs(const std::uint8_t* data, int size, Tokens& tokens) {
  const int words = size / 64 + 1;
  tokens.repeats.resize(words + kBytes);
  tokens.edge_bits.resize(1 + words + kBytes);
  std::uint64_t* repeats = tokens.repeats.data();
  for (int i = 0; i < words * 64; i += kBytes) {
    hn::StoreMaskBits(kU8, hn::LoadU(kU8, data + i) == hn::LoadU(kU8, data + i - 1),
                      reinterpret_cast<std::uint8_t*>(repeats) + i / 8);
  }
  repeats[0] &= ~std::uint64_t{1};
  repeats[words - 1] &= (std::uint64_t{1} << (size % 64)) - 1;
  std::fill_n(repeats + words, kBytes, 0);

  // First the bytes at which 8 repeats begin, a word late, and then the bytes that those cover.
  std::uint64_t* bits = tokens.edge_bits.data();
  bits[0] = 0;
  for (int i = 0; i < words; i += kBytes / 8) {
    const std::uint64_t* at = repeats + i;
    hn::StoreU(hn::LoadU(kU64, at) & later_bits<1>(at) & later_bits<2>(at) & later_bits<3>(at) &
                   later_bits<4>(at) & later_bits<5>(at) & later_bits<6>(at) & later_bits<7>(at),
               kU64, bits + 1 + i);
  }
  for (int i = 0; i < words; i += kBytes / 8) {
    const std::uint64_t* at = bits + i;
    const auto begins = hn::AndNot(later_bits<63>(at), hn::LoadU(kU64, at + 1));
    const auto has_ended = hn::AndNot(later_bits<57>(at), later_bits<56>(at));
    hn::StoreU(begins | has_ended, kU64, bits + i);
  }
}

/// Lists where each run begins and ends, and then an empty run at the end.
void list_edges(int size, Tokens& tokens) {
  tokens.edges.resize(size / 4 + 8);
  const std::uint64_t* words = tokens.edge_bits.data();
  int* next = tokens.edges.data();
  for (int base = 0; base <= size; base += 64) {
    std::uint64_t bits = *words++;
    int* const end = next + std::popcount(bits);
    // Writing a few too many is quicker than a branch on how many there are.
    do {
      for (int i = 0; i < 4; ++i, bits &= bits - 1) *next++ = base + std::countr_zero(bits);
    } while (bits != 0);
    next = end;
  }
  next[0] = next[1] = size;
}

class TokenParser {
 public:
  HWY_INLINE TokenParser(ByteSpan data, Tokens& tokens)
      : data_(data.data()),
        size_(static_cast<int>(data.size())),
        tokens_(tokens),
        out_(tokens.list.data()) {}

  HWY_INLINE Token* parse() {
    for (const int* run = tokens_.edges.data(); done_ < size_; run += 2) {
      while (HWY_UNLIKELY((probe_ = std::max(probe_, done_)) < run[0])) probe();
      if (done_ < run[0]) add_literals(run[0]);
      for (; run[1] - done_ > kLongestMatch; done_ += kLongestMatch)
        *out_++ = kFirstRun + kLongestMatch;
      if (run[1] - done_ >= kShortestMatch) {
        *out_++ = static_cast<Token>(kFirstRun + run[1] - done_);
        done_ = run[1];
      }
    }
    return out_;
  }

 private:
  static constexpr int kWorthOfDistance = 7;
  static constexpr int kMissesPerStep = 4;

  HWY_INLINE void add_literals(int end) {
    constexpr int kStep = 32;
    const hn::Rebind<std::uint8_t, decltype(kU16)> bytes;
    const int count = end - done_;
    for (int i = 0; i < count; i += kStep) {
      for (int k = i; k < i + kStep; k += kBytes / 2) {
        hn::StoreU(hn::PromoteTo(kU16, hn::LoadU(bytes, data_ + done_ + k)), kU16, out_ + k);
      }
    }
    out_ += count;
    done_ = end;
  }

  static HWY_INLINE std::uint64_t word_at(const void* from) {
    std::uint64_t word = 0;
    std::memcpy(&word, from, sizeof word);
    return word;
  }

  /// How many bytes from `at` on equal those `distance` before them.
  HWY_INLINE int match_length(int at, int distance) const {
    const int most = std::min(kLongestMatch, size_ - at);
    for (int length = 0; length < most; length += kBytes) {
      const std::uint8_t* bytes = data_ + at + length;
      const auto first =
          hn::FindFirstTrue(kU8, hn::LoadU(kU8, bytes) != hn::LoadU(kU8, bytes - distance));
      if (first >= 0) return std::min(most, length + static_cast<int>(first));
    }
    return most;
  }

  /// Stands for the bits that a match saves: how often the byte changes in the start of it.
  HWY_INLINE int worth(int at, int length) const {
    const auto* repeats = reinterpret_cast<const std::uint8_t*>(tokens_.repeats.data());
    return std::popcount((~word_at(repeats + at / 8) >> (at % 8)) &
                         ((std::uint64_t{1} << std::min(length, 56)) - 1));
  }

  /// Adds the match at `at` if it is worth its distance.
  HWY_INLINE bool try_match(int at, int distance) {
    if (at + 8 > size_ || word_at(data_ + at) != word_at(data_ + at - distance)) return false;
    const int earliest = std::max({done_, distance, at - kLongestMatch / 2});
    while (at > earliest && data_[at - 1] == data_[at - 1 - distance]) --at;
    const int length = match_length(at, distance);
    const int gain = worth(at, length) - kWorthOfDistance;
    if (gain <= 0 || kFirstMatch + tokens_.matches.size() > UINT16_MAX) return false;
    add_literals(at);
    *out_++ = static_cast<Token>(kFirstMatch + tokens_.matches.size());
    tokens_.matches.push_back(
        {static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(distance)});
    done_ += length;
    misses_ = std::max(0, misses_ - gain);
    last_distance_ = distance;
    return true;
  }

  /// Looks for a match at `probe_`, and steps further the longer that has been in vain.
  HWY_INLINE void probe() {
    const std::size_t slots = tokens_.last_seen.size();
    const std::uint64_t hash =
        word_at(data_ + std::min(probe_, size_ - 8)) * 0x9e3779b97f4a7c15 >> 48;
    std::uint16_t& seen = tokens_.last_seen[hash & (slots - 1)];
    const int distance = static_cast<std::uint16_t>(probe_ - seen);
    seen = static_cast<std::uint16_t>(probe_);
    if (last_distance_ > 0 && try_match(probe_, last_distance_)) return;
    if (distance > 0 && distance <= kFarthestMatch && try_match(probe_, distance)) return;
    probe_ += 1 + misses_++ / kMissesPerStep;
  }

  const std::uint8_t* data_;
  int size_;
  Tokens& tokens_;
  Token* out_;
  int done_ = 0;
  int probe_ = 0;
  int misses_ = 0;
  int last_distance_ = 0;
};

void parse_tokens(ByteSpan data, Tokens& tokens) {
  const auto size = static_cast<int>(data.size());
  mark_runs(data.data(), size, tokens);
  list_edges(size, tokens);
  tokens.last_seen.assign(
      std::bit_ceil(std::clamp(data.size() / 8, std::size_t{256}, std::size_t{8192})), 0);
  tokens.matches.clear();
  tokens.list.clear();
  tokens.list.resize(size + kDataMargin);
  tokens.list.resize(TokenParser(data, tokens).parse() - tokens.list.data());
}

}  // namespace mode13::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mode13::deflate {

HWY_EXPORT(parse_tokens);

void Tokens::parse(ByteSpan data) { HWY_DYNAMIC_DISPATCH(parse_tokens)(data, *this); }

}  // namespace mode13::deflate
#endif
