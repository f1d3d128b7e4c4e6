#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "codec/gif/bit_string.hpp"

namespace mode13::gif {

/// An index into a colour table.
using Symbol = std::uint8_t;

/// In place of a symbol where there is none.
inline constexpr int kNoSymbol = -1;

/// Compresses one strip of an image. Strips share nothing, so threads can take one each.
///
/// Plain LZW ends a string at the first symbol that the dictionary cannot add to it. This one asks
/// the caller whether another symbol would do there, which is how it picks between repainting a
/// pixel and leaving it, and how it trades closeness for size.
class LzwEncoder {
 public:
  /// Runs of `run_symbol`, if there is one, take constant time a string.
  LzwEncoder(int symbol_bits, int run_symbol);

  /// Where `symbols[x]` would end the string, `substitute(x, code)` may return an `extension` of
  /// the string `code` to use instead, or 0. `symbols` is left holding what was used.
  template <class Substitute>
  void add(std::span<Symbol> symbols, const Substitute& substitute);

  /// Adds `count` of the run symbol.
  void add_run(int count);

  /// Ends the strip with the code that the next one needs, or with the end of the image.
  BitString finish(bool last);

  /// The code of the string `code` followed by `symbol`, or 0.
  int extension(int code, Symbol symbol) const {
    return slots_[slot_of(extend_hash(strings_[code].hash, symbol), code, symbol)] & kCodeMask;
  }

  /// Calls `visit(code, symbol)` for every extension of the string `code`.
  template <class Visit>
  void for_each_extension(int code, const Visit& visit) const {
    for (int next = strings_[code].first_extension; next != 0; next = strings_[next].sibling) {
      visit(next, strings_[next].last);
    }
  }

 private:
  static constexpr int kMaxCodeBits = 12;
  static constexpr int kCodes = 1 << kMaxCodeBits;
  static constexpr std::uint32_t kCodeMask = kCodes - 1;
  static constexpr int kSlotBits = 14;
  static constexpr int kNoString = -1;

  struct String {
    std::uint32_t hash;
    std::uint16_t first_extension;
    std::uint16_t sibling;     ///< The next extension of the same string.
    std::uint16_t run_length;  ///< 0 unless it is all the run symbol.
    Symbol last;
  };

  // Hashing the symbols, not the code before, lets a look-up start before the last one has ended.
  static std::uint32_t extend_hash(std::uint32_t hash, Symbol symbol) {
    return (hash + symbol + 1) * 0x9e3779b1;
  }
  static std::uint32_t key_of(int code, Symbol symbol) { return code << 8 | symbol; }

  /// The slot that holds the string, or the empty one where it would go.
  std::uint32_t slot_of(std::uint32_t hash, int code, Symbol symbol) const {
    std::uint32_t slot = hash >> (32 - kSlotBits);
    while (slots_[slot] >> kMaxCodeBits != key_of(code, symbol) && slots_[slot] != 0) {
      slot = (slot + 1) % slots_.size();
    }
    return slot;
  }

  void write_code(int code) {
    bits_.put(code, code_bits_);
    code_bits_ += static_cast<int>(next_code_ == 1 << code_bits_ && code_bits_ < kMaxCodeBits);
  }

  /// Writes `code`, and learns the string that `symbol` would have made of it.
  void end_string(int code, Symbol symbol, std::uint32_t hash, std::uint32_t slot) {
    write_code(code);
    if (next_code_ == kCodes) return restart();
    const auto added = static_cast<std::uint16_t>(next_code_++);
    String& parent = strings_[code];
    slots_[slot] = key_of(code, symbol) << kMaxCodeBits | added;
    strings_[added] = {hash, 0, parent.first_extension, 0, symbol};
    parent.first_extension = added;
    if (code == longest_run_ && symbol == run_symbol_) add_longest_run(added);
  }

  void add_longest_run(int code);
  void restart();
  void forget_strings();

  int symbol_bits_;
  int run_symbol_;
  int code_bits_ = 0;
  int next_code_ = 0;
  int current_ = kNoString;
  int longest_run_ = kNoString;
  BitString bits_;
  std::vector<std::uint16_t> runs_;  ///< The code of each length of run, from 1.
  std::array<String, kCodes> strings_;
  std::array<std::uint32_t, 1 << kSlotBits> slots_;  ///< A key above a code, or 0.
};

/// The whole data of an image, from its strips in order.
BitString join_strips(int symbol_bits, std::span<const BitString> strips);

template <class Substitute>
void LzwEncoder::add(std::span<Symbol> symbols, const Substitute& substitute) {
  if (symbols.empty()) return;
  bits_.reserve(2 * kMaxCodeBits * symbols.size());
  std::size_t x = 0;
  int code = current_ == kNoString ? symbols[x++] : current_;
  std::uint32_t hash = strings_[code].hash;
  for (; x < symbols.size(); ++x) {
    const Symbol symbol = symbols[x];
    hash = extend_hash(hash, symbol);
    const std::uint32_t slot = slot_of(hash, code, symbol);
    if (slots_[slot] != 0) {
      code = static_cast<int>(slots_[slot] & kCodeMask);
    } else if (const int other = substitute(x, code); other != 0) {
      code = other;
      hash = strings_[code].hash;
      symbols[x] = strings_[code].last;
    } else {
      end_string(code, symbol, hash, slot);
      code = symbol;
      hash = extend_hash(0, symbol);
    }
  }
  current_ = code;
}

}  // namespace mode13::gif
