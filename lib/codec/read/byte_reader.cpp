#include "codec/read/byte_reader.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "mode13/error.hpp"

namespace mode13 {

void throw_cut_short() { throw Error("is cut short; copy or save it again"); }

ByteReader::ByteReader(const std::filesystem::path& path) {
  std::error_code code;
  size_ = std::filesystem::file_size(path, code);
  if (code == std::errc::not_supported) throw Error("is a pipe or a device, not a regular file");
  if (code) throw Error("cannot read: " + code.message());
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw Error("cannot read: " + std::generic_category().message(errno));
  file_.reset(file, &std::fclose);
}

void ByteReader::seek(std::uint64_t position) {
  if (position > size_) throw_cut_short();
  position_ = position;
}

ByteSpan ByteReader::peek(std::size_t count) {
  constexpr std::uint64_t kReadAhead = 32768;
  if (count > left()) throw_cut_short();
  if (position_ < window_start_ || position_ + count > window_start_ + window_.size()) {
    // New memory each time, as copies of this reader may still be looking at the old.
    window_memory_ = std::make_shared<Bytes>(std::clamp<std::uint64_t>(kReadAhead, count, left()));
    window_ = *window_memory_;
    window_start_ = position_;
    if (::pread(::fileno(file_.get()), window_memory_->data(), window_.size(),
                static_cast<off_t>(position_)) != std::ssize(window_)) {
      throw Error("could not be read to its end");
    }
  }
  return window_.subspan(position_ - window_start_, count);
}

ByteSpan ByteReader::take(std::size_t count) {
  const ByteSpan bytes = peek(count);
  position_ += count;
  return bytes;
}

std::size_t ByteReader::copy_to(void* to, std::size_t count) {
  const ByteSpan bytes = take(std::min<std::uint64_t>(count, left()));
  std::ranges::copy(bytes, static_cast<std::uint8_t*>(to));
  return bytes.size();
}

std::uint32_t ByteReader::big_endian(int bytes) {
  std::uint32_t value = 0;
  for (const std::uint8_t next : take(bytes)) value = value << 8 | next;
  return value;
}

std::uint32_t ByteReader::little_endian(int bytes) {
  const ByteSpan from = take(bytes);
  std::uint32_t value = 0;
  for (int i = 0; i < bytes; ++i) value |= std::uint32_t{from[i]} << (8 * i);
  return value;
}

}  // namespace mode13
