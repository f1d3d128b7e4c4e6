#pragma once

#include <cstdint>
#include <cstring>

namespace mode13::deflate {

/// Writes bits from the lowest up, with no branch. It needs 8 spare bytes after what it writes.
class BitWriter {
 public:
  static constexpr int kMostBits = 56;

  explicit BitWriter(std::uint8_t* to) : to_(to) {}

  /// `bits` has none set above `count`, which is at most `kMostBits`.
  void put(std::uint64_t bits, unsigned count) {
    pending_ |= bits << count_;
    count_ += count;
    std::memcpy(to_, &pending_, sizeof pending_);
    to_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }

  void align() { put(0, (8 - count_) % 8); }

  /// Past the last whole byte.
  std::uint8_t* end() const { return to_; }

 private:
  std::uint8_t* to_;
  std::uint64_t pending_ = 0;
  unsigned count_ = 0;
};

}  // namespace mode13::deflate
