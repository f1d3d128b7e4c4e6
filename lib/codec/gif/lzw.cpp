#include "codec/gif/lzw.hpp"

#include <algorithm>

namespace mode13::gif {
namespace {

int clear_code(int symbol_bits) { return 1 << symbol_bits; }
int end_code(int symbol_bits) { return clear_code(symbol_bits) + 1; }

}  // namespace

LzwEncoder::LzwEncoder(int symbol_bits, int run_symbol)
    : symbol_bits_(symbol_bits), run_symbol_(run_symbol) {
  forget_strings();
}

void LzwEncoder::add_run(int count) {
  while (count > 0) {
    auto symbol = static_cast<Symbol>(run_symbol_);
    add({&symbol, 1}, [](std::size_t /*x*/, int /*code*/) { return 0; });
    --count;
    if (const int length = strings_[current_].run_length; length > 0) {
      const int skipped = std::min(count, static_cast<int>(runs_.size()) - length);
      current_ = runs_[length + skipped - 1];
      count -= skipped;
    }
  }
}

BitString LzwEncoder::finish(bool last) {
  bits_.reserve(2 * kMaxCodeBits);
  if (current_ != kNoString) write_code(current_);
  bits_.put(last ? end_code(symbol_bits_) : clear_code(symbol_bits_), code_bits_);
  return std::move(bits_);
}

void LzwEncoder::add_longest_run(int code) {
  longest_run_ = code;
  runs_.push_back(static_cast<std::uint16_t>(code));
  strings_[code].run_length = static_cast<std::uint16_t>(runs_.size());
}

void LzwEncoder::restart() {
  bits_.put(clear_code(symbol_bits_), code_bits_);
  forget_strings();
}

void LzwEncoder::forget_strings() {
  slots_.fill(0);
  for (int code = 0; code < clear_code(symbol_bits_); ++code) {
    const auto symbol = static_cast<Symbol>(code);
    strings_[code] = {extend_hash(0, symbol), 0, 0, 0, symbol};
  }
  runs_.clear();
  if (run_symbol_ != kNoSymbol) add_longest_run(run_symbol_);
  next_code_ = end_code(symbol_bits_) + 1;
  code_bits_ = symbol_bits_ + 1;
}

BitString join_strips(int symbol_bits, std::span<const BitString> strips) {
  BitString all;
  all.reserve(symbol_bits + 1);
  all.put(clear_code(symbol_bits), symbol_bits + 1);
  for (const BitString& strip : strips) all.append(strip);
  return all;
}

}  // namespace mode13::gif
