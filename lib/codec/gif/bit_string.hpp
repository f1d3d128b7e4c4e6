#pragma once

#include <cstdint>
#include <cstring>

#include "core/byte_sink.hpp"
#include "mode13/buffer.hpp"

namespace mode13::gif {

/// Bits in GIF's order: the lowest of each byte first.
class BitString {
 public:
  /// Makes room for `bits` more, which `put` relies on.
  void reserve(std::size_t bits) {
    const std::size_t needed = (length_ + bits) / 8 + 2 * sizeof(std::uint64_t);
    if (needed > bytes_.size()) bytes_.resize(2 * needed);
  }

  /// Adds the low `count` bits of `value`, at most 56. Its other bits must be zero.
  void put(std::uint64_t value, int count) {
    const std::size_t length = length_;
    const auto used = static_cast<int>(length % 8);
    const std::uint64_t word = partial_byte_ | value << used;
    partial_byte_ = word >> ((used + count) & ~7);
    length_ = length + count;
    std::memcpy(&bytes_[length / 8], &word, sizeof word);
  }

  void append(const BitString& other) {
    constexpr std::size_t kStep = 56;
    reserve(other.length_);
    for (std::size_t at = 0; at < other.length_; at += kStep) {
      const auto count = static_cast<int>(std::min(kStep, other.length_ - at));
      std::uint64_t word = 0;
      std::memcpy(&word, &other.bytes_[at / 8], sizeof word);
      put(word & ((std::uint64_t{1} << count) - 1), count);
    }
  }

  ByteSpan bytes() const { return {bytes_.data(), (length_ + 7) / 8}; }

 private:
  Bytes bytes_;
  std::size_t length_ = 0;
  std::uint64_t partial_byte_ = 0;
};

}  // namespace mode13::gif
