#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/byte_sink.hpp"

struct XXH3_state_s;

namespace mode13 {

/// An XXH3-128.
struct Hash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  /// 32 digits, as `xxh128sum` prints them.
  std::string hex() const;
  static std::optional<Hash> from_hex(std::string_view text);

  friend bool operator==(Hash, Hash) = default;
};

Hash hash_bytes(ByteSpan bytes);

/// Empty unless `path` is a regular file that can be read.
std::optional<Hash> hash_file(const std::filesystem::path& path);

/// Hashes bytes that come in pieces.
class Hasher {
 public:
  Hasher();
  void add(ByteSpan bytes);

  /// Adds the length too, so that no two lists of fields run together into the same bytes.
  void add_field(std::string_view text);

  Hash result() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace mode13
