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
/// Plain LZW ends a string at the first symbol that the dictionary cannot add to it. This one lets
/// the caller offer other symbols there, which is how a pixel is either repainted or left as it
/// is, and how closeness is traded for size. `add` leaves in `symbols` what it used.
class LzwEncoder {
 public:
  static constexpr int kNoString = -1;
  static constexpr int kMaxCodeBits = 12;

  /// Runs of `run_symbol`, if there is one, take constant time a string.
  LzwEncoder(int symbol_bits, int run_symbol);

  /// Where `symbols[x]` would end the string, `substitute(x, code)` may return an extension of the
  /// string `code` to use instead, or 0.
  template <class Substitute>
  void add(std::span<Symbol> symbols, const Substitute& substitute);

  /// For noisy pictures, whose strings end too unpredictably for a CPU to guess: it has no branch
  /// on the data. The strings that it learns are hidden from `for_each_extension`.
  void add_noisy(std::span<const Symbol> symbols, const Symbol* alternatives);

  /// Compresses noisy symbols that have no alternatives as several strips at once. One strip spends
  /// most of its time waiting for the dictionary, and the others fill those waits.
  static constexpr int kInterleaved = 3;
  static void compress_noisy(std::span<const Symbol> symbols, int symbol_bits, bool last,
                             std::span<BitString, kInterleaved> strips);

  /// Adds `count` of the run symbol.
  void add_run(int count);

  /// For a caller that chooses whole strings: the one that is open, and how to move on from it.
  int open_string() const { return open_; }
  void begin_string(Symbol symbol);
  void extend_string(int descendant) { open_ = descendant; }

  /// Empties the dictionary now if `begin_string` would, so that what a search finds stays valid.
  void make_room();

  /// The code of the string `code` followed by `symbol`, or 0.
  int extension(int code, Symbol symbol) const {
    const std::uint32_t found = slots_[slot_of(code, symbol)] - tag_of(symbol);
    return found < kCodes ? static_cast<int>(found) : 0;
  }

  /// Calls `visit(code, symbol)` for every extension of the string `code`.
  template <class Visit>
  void for_each_extension(int code, const Visit& visit) const {
    for (int next = first_extension_[code]; next != 0; next = siblings_[next].code) {
      visit(next, siblings_[next].symbol);
    }
  }

  /// Ends the strip with the code that the next one needs, or with the end of the image.
  BitString finish(bool last);

 private:
  static constexpr int kCodes = 1 << kMaxCodeBits;

  // The dictionary is direct-mapped. A symbol's low four bits pick a plane of slots, and its high
  // four shuffle the plane and are kept as a tag above the code, which is enough to tell any two
  // strings apart. A collision forgets the older one, which costs size but never correctness.
  static std::uint32_t tag_of(Symbol symbol) { return (symbol & 0xf0U) << 8; }
  static std::uint32_t slot_of(std::uint32_t code, Symbol symbol) { return code ^ kPlanes[symbol]; }
  static const std::array<std::uint16_t, 256> kPlanes;

  /// Writes `code`, and learns the string that `symbol` would have made of it.
  void end_string(int code, Symbol symbol) {
    const auto added = static_cast<std::uint16_t>(next_code_++);
    written_[added] = static_cast<std::uint16_t>(code);
    if (added == kCodes) return restart();
    slots_[slot_of(code, symbol)] = static_cast<std::uint16_t>(tag_of(symbol) | added);
    siblings_[added] = {first_extension_[code], symbol};
    first_extension_[code] = added;
  }

  struct Cursor;

  /// Gives encoder i the `length` symbols from i `length` on, through `step(encoder, cursor,
  /// index)`.
  template <std::size_t kCount, class Step>
  static void in_lockstep(std::span<LzwEncoder, kCount> encoders, const Symbol* symbols,
                          std::size_t length, const Step& step);
  void add_one(Symbol symbol);

  /// How long the string `code` is if it is all the run symbol, else 0.
  int run_length(int code);

  /// Packs the codes since the dictionary was empty, and then `last`.
  void pack_codes(int last);
  void restart();
  void forget_strings();

  /// A string's last symbol, and the next string with the same beginning.
  struct Sibling {
    std::uint16_t code;
    Symbol symbol;
  };

  int symbol_bits_;
  int run_symbol_;
  int next_code_ = 0;
  int open_ = kNoString;
  BitString bits_;
  std::vector<std::uint16_t> runs_;                ///< The code of each length of run, from 1.
  std::array<std::uint16_t, kCodes + 1> written_;  ///< By the code that was learnt with it.
  std::array<std::uint16_t, kCodes> run_lengths_;
  std::array<std::uint16_t, kCodes> first_extension_;
  std::array<Sibling, kCodes> siblings_;
  std::array<std::uint16_t, 16 * kCodes> slots_;
};

/// The whole data of an image, from its strips in order.
BitString join_strips(int symbol_bits, std::span<const BitString> strips);

template <class Substitute>
void LzwEncoder::add(std::span<Symbol> symbols, const Substitute& substitute) {
  if (symbols.empty()) return;
  std::size_t x = 0;
  std::uint32_t code = open_ == kNoString ? symbols[x++] : open_;
  for (; x < symbols.size(); ++x) {
    const Symbol symbol = symbols[x];
    const std::uint32_t found = slots_[slot_of(code, symbol)] - tag_of(symbol);
    if (found - 1 < kCodes - 1) [[likely]] {
      code = found;
    } else if (const int other = substitute(x, code); other != 0) {
      code = other;
      symbols[x] = siblings_[code].symbol;
    } else {
      end_string(code, symbol);
      code = symbol;
    }
  }
  open_ = static_cast<int>(code);
}

}  // namespace mode13::gif
