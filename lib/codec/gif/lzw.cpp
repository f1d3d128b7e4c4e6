#include "codec/gif/lzw.hpp"

#include <algorithm>

namespace mode13::gif {
namespace {

int clear_code(int symbol_bits) { return 1 << symbol_bits; }
int end_code(int symbol_bits) { return clear_code(symbol_bits) + 1; }

/// `condition ? yes : no`, for a `condition` of all ones or none. Compilers turn a conditional
/// expression back into the branch that this avoids.
std::uint32_t select_bits(std::uint32_t condition, std::uint32_t yes, std::uint32_t no) {
  return no ^ ((no ^ yes) & condition);
}

}  // namespace

constexpr std::array<std::uint16_t, 256> LzwEncoder::kPlanes = [] {
  std::array<std::uint16_t, 256> planes{};
  for (int symbol = 0; symbol < 256; ++symbol) {
    planes[symbol] = static_cast<std::uint16_t>(symbol % 16 * kCodes + symbol / 16 * 0x110);
  }
  return planes;
}();

LzwEncoder::LzwEncoder(int symbol_bits, int run_symbol)
    : symbol_bits_(symbol_bits), run_symbol_(run_symbol) {
  forget_strings();
}

/// An encoder's position, held in registers while it takes symbols without a branch.
struct LzwEncoder::Cursor {
  std::uint32_t code = 0;
  std::uint32_t next = 0;

  /// Takes `symbol`, or `other` if only that lengthens the string. The dictionary must have room.
  void step(LzwEncoder& lzw, Symbol symbol, Symbol other) {
    const auto is_code = [](std::uint32_t found) {
      return static_cast<std::uint32_t>((std::int64_t{found - 1} - (kCodes - 1)) >> 63);
    };
    std::uint16_t& slot = lzw.slots_[slot_of(code, symbol)];
    const std::uint32_t found = slot - tag_of(symbol);
    const std::uint32_t found_other = lzw.slots_[slot_of(code, other)] - tag_of(other);
    const std::uint32_t hit = is_code(found);
    const std::uint32_t hit_either = hit | is_code(found_other);
    lzw.written_[next] = static_cast<std::uint16_t>(code);
    slot = static_cast<std::uint16_t>(select_bits(hit_either, slot, tag_of(symbol) | next));
    next += 1 + hit_either;
    code = select_bits(hit_either, select_bits(hit, found, found_other), symbol);
  }
};

template <std::size_t kCount, class Step>
void LzwEncoder::in_lockstep(std::span<LzwEncoder, kCount> encoders, const Symbol* symbols,
                             std::size_t length, const Step& step) {
  for (std::size_t x = 0; x < length;) {
    // A symbol adds at most one code, so no dictionary can fill before `end`.
    std::size_t end = length;
    std::array<Cursor, kCount> cursors;
    for (std::size_t i = 0; i < kCount; ++i) {
      const LzwEncoder& lzw = encoders[i];
      end = std::min(end, lzw.open_ == kNoString ? x : x + kCodes - lzw.next_code_);
      cursors[i] = {static_cast<std::uint32_t>(lzw.open_),
                    static_cast<std::uint32_t>(lzw.next_code_)};
    }
    if (end == x) {
      for (std::size_t i = 0; i < kCount; ++i) encoders[i].add_one(symbols[i * length + x]);
      ++x;
      continue;
    }
    for (; x < end; ++x) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kCount; ++i) step(encoders[i], cursors[i], i * length + x);
    }
    for (std::size_t i = 0; i < kCount; ++i) {
      encoders[i].open_ = static_cast<int>(cursors[i].code);
      encoders[i].next_code_ = static_cast<int>(cursors[i].next);
    }
  }
}

void LzwEncoder::add_noisy(std::span<const Symbol> symbols, const Symbol* alternatives) {
  in_lockstep(std::span<LzwEncoder, 1>(this, 1), symbols.data(), symbols.size(),
              [=](LzwEncoder& lzw, Cursor& cursor, std::size_t x) {
                // Most look-ups follow the start of a string, and those can be fetched ahead.
                const std::size_t ahead = std::min(x + 4, symbols.size() - 1);
                __builtin_prefetch(
                    &lzw.slots_[slot_of(symbols[std::max(ahead, x + 1) - 1], symbols[ahead])]);
                cursor.step(lzw, symbols[x], alternatives[x]);
              });
}

void LzwEncoder::compress_noisy(std::span<const Symbol> symbols, int symbol_bits, bool last,
                                std::span<BitString, kInterleaved> strips) {
  std::vector<LzwEncoder> encoders;
  encoders.reserve(kInterleaved);
  for (int i = 0; i < kInterleaved; ++i) encoders.emplace_back(symbol_bits, kNoSymbol);
  const std::size_t length = symbols.size() / kInterleaved;
  in_lockstep(std::span<LzwEncoder, kInterleaved>(encoders), symbols.data(), length,
              [data = symbols.data()](LzwEncoder& lzw, Cursor& cursor, std::size_t x) {
                cursor.step(lzw, data[x], data[x]);
              });
  for (const Symbol symbol : symbols.subspan(length * kInterleaved))
    encoders.back().add_one(symbol);
  for (int i = 0; i < kInterleaved; ++i)
    strips[i] = encoders[i].finish(last && i + 1 == kInterleaved);
}

void LzwEncoder::add_one(Symbol symbol) {
  const int longer = open_ == kNoString ? 0 : extension(open_, symbol);
  longer != 0 ? extend_string(longer) : begin_string(symbol);
}

int LzwEncoder::run_length(int code) {
  while (const int longer = extension(runs_.back(), static_cast<Symbol>(run_symbol_))) {
    runs_.push_back(static_cast<std::uint16_t>(longer));
    run_lengths_[longer] = static_cast<std::uint16_t>(runs_.size());
  }
  return run_lengths_[code];
}

void LzwEncoder::add_run(int count) {
  const auto symbol = static_cast<Symbol>(run_symbol_);
  while (count > 0) {
    const int length = open_ == kNoString ? 0 : run_length(open_);
    if (length > 0 && length < std::ssize(runs_)) {
      const int skipped = std::min(count, static_cast<int>(runs_.size()) - length);
      open_ = runs_[length + skipped - 1];
      count -= skipped;
      continue;
    }
    add_one(symbol);
    --count;
  }
}

void LzwEncoder::make_room() {
  if (next_code_ < kCodes) return;
  end_string(open_, 0);
  open_ = kNoString;
}

void LzwEncoder::begin_string(Symbol symbol) {
  if (open_ != kNoString) end_string(open_, symbol);
  open_ = symbol;
}

BitString LzwEncoder::finish(bool last) {
  if (open_ != kNoString) written_[next_code_++] = static_cast<std::uint16_t>(open_);
  pack_codes(last ? end_code(symbol_bits_) : clear_code(symbol_bits_));
  return std::move(bits_);
}

void LzwEncoder::pack_codes(int last) {
  bits_.reserve(static_cast<std::size_t>(next_code_) * kMaxCodeBits);
  // Codes widen once a decoder has learnt one that the old width cannot hold.
  int width = symbol_bits_ + 1;
  int at = end_code(symbol_bits_) + 1;
  while (true) {
    const int end = std::min(next_code_, (1 << width) + 1);
    for (; at + 4 <= end; at += 4) {
      std::uint64_t four = 0;
      for (int i = 3; i >= 0; --i) four = four << width | written_[at + i];
      bits_.put(four, 4 * width);
    }
    for (; at < end; ++at) bits_.put(written_[at], width);
    if (at <= 1 << width || width == kMaxCodeBits) break;
    ++width;
  }
  bits_.put(last, width);
}

void LzwEncoder::restart() {
  pack_codes(clear_code(symbol_bits_));
  forget_strings();
}

void LzwEncoder::forget_strings() {
  std::fill_n(slots_.begin(), std::min(16, clear_code(symbol_bits_)) * kCodes, 0);
  first_extension_.fill(0);
  run_lengths_.fill(0);
  if (run_symbol_ != kNoSymbol) {
    runs_ = {static_cast<std::uint16_t>(run_symbol_)};
    run_lengths_[run_symbol_] = 1;
  }
  next_code_ = end_code(symbol_bits_) + 1;
}

BitString join_strips(int symbol_bits, std::span<const BitString> strips) {
  BitString all;
  all.reserve(symbol_bits + 1);
  all.put(clear_code(symbol_bits), symbol_bits + 1);
  for (const BitString& strip : strips) all.append(strip);
  return all;
}

}  // namespace mode13::gif
