#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/vec3.hpp>
#include <string>

#include "codec/model/model_file.hpp"

namespace mode13 {

/// Reads a part of a binary model file, never past the part's end. Its errors name the byte.
class ByteCursor {
 public:
  explicit ByteCursor(const ModelFile& file) : ByteCursor(file, file.bytes()) {}
  ByteCursor(const ModelFile& file, ByteSpan part) : file_(&file), rest_(part) {}

  std::size_t left() const { return rest_.size(); }

  ByteSpan take(std::size_t count) {
    if (count > left()) fail("the file is cut short or damaged");
    const ByteSpan taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  ByteCursor take_part(std::size_t count) { return {*file_, take(count)}; }

  template <class T>
  T read(std::endian order = std::endian::little) {
    std::array<std::uint8_t, sizeof(T)> bytes;
    std::memcpy(bytes.data(), take(sizeof(T)).data(), sizeof(T));
    if (order != std::endian::native) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  }

  float finite_float() {
    const auto value = read<float>();
    if (!std::isfinite(value)) fail("a number is not finite");
    return value;
  }

  glm::vec3 finite_vector() { return {finite_float(), finite_float(), finite_float()}; }

  /// Text up to a zero byte.
  std::string text() {
    const ByteSpan bytes = take(std::ranges::find(rest_, 0) - rest_.begin() + 1);
    return {bytes.begin(), bytes.end() - 1};
  }

  [[noreturn]] void fail(const std::string& message) const {
    file_->fail("at byte " + std::to_string(rest_.data() - file_->bytes().data()) + ": " + message);
  }

 private:
  const ModelFile* file_;
  ByteSpan rest_;
};

/// Appends the bytes of a number, or of a vector or array of numbers, lowest first.
template <class T>
void append_binary(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace mode13
