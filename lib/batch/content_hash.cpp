#include "batch/content_hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <charconv>
#include <cstdio>

#include "codec/append.hpp"
#include "core/parallel.hpp"

namespace mode13 {

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

std::optional<Hash> Hash::from_hex(std::string_view text) {
  constexpr std::size_t kDigits = 16;
  const auto read_half = [](const char* digits, std::uint64_t& half) {
    return std::from_chars(digits, digits + kDigits, half, 16).ptr == digits + kDigits;
  };
  Hash hash;
  const bool valid = text.size() == 2 * kDigits && read_half(text.data(), hash.high) &&
                     read_half(text.data() + kDigits, hash.low);
  return valid ? std::optional(hash) : std::nullopt;
}

Hash hash_bytes(ByteSpan bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

std::optional<Hash> hash_file(const std::filesystem::path& path) {
  std::error_code code;
  if (!is_regular_file(path, code)) return {};
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             &std::fclose);
  if (!file) return {};
  Hasher hasher;
  Bytes piece(std::size_t{1} << 16);
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
    throw_if_stopped();
    hasher.add({piece.data(), count});
  }
  if (std::ferror(file.get()) != 0) return {};
  return hasher.result();
}

Hasher::Hasher() : state_(XXH3_createState(), &XXH3_freeState) {
  if (XXH3_128bits_reset(state_.get()) != XXH_OK) throw std::bad_alloc();
}

void Hasher::add(ByteSpan bytes) { XXH3_128bits_update(state_.get(), bytes.data(), bytes.size()); }

void Hasher::add_field(std::string_view text) {
  add(bytes_of(fmt::format("{}:{}", text.size(), text)));
}

Hash Hasher::result() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return {hash.high64, hash.low64};
}

}  // namespace mode13
