#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "core/byte_sink.hpp"
#include "mode13/buffer.hpp"

namespace mode13 {

[[noreturn]] void throw_cut_short();

/// A position in some bytes, or in a file of which little is held at a time. Going past the end
/// is an `Error`. Copies move independently, so each thread takes its own.
class ByteReader {
 public:
  /// `bytes` must outlive the reader and its copies.
  explicit ByteReader(ByteSpan bytes) : size_(bytes.size()), window_(bytes) {}
  explicit ByteReader(const std::filesystem::path& path);

  std::uint64_t position() const { return position_; }
  std::uint64_t left() const { return size_ - position_; }
  void seek(std::uint64_t position);
  void skip(std::uint64_t count) { seek(position_ + count); }

  /// The next `count` bytes, which stay valid until the next read.
  ByteSpan peek(std::size_t count);
  ByteSpan take(std::size_t count);

  /// Copies as many bytes as are left, up to `count`, and returns how many.
  std::size_t copy_to(void* to, std::size_t count);

  std::uint8_t byte() { return take(1)[0]; }
  std::uint32_t big_endian(int bytes);
  std::uint32_t little_endian(int bytes);

 private:
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
  ByteSpan window_;
  std::uint64_t window_start_ = 0;
  std::shared_ptr<std::FILE> file_;
  std::shared_ptr<Bytes> window_memory_;
};

}  // namespace mode13
