#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace mode13 {

/// Numbers distinct triples 0, 1, 2... in the order of their first coming: the way to join equal
/// vertices. Open addressing makes it several times faster than std::unordered_map.
class TripleIndex {
 public:
  using Key = std::array<std::uint32_t, 3>;

  explicit TripleIndex(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 2), kFree) {
    keys_.reserve(expected);
  }

  /// Adding zero makes -0 and 0 one place.
  static Key key_of(glm::vec3 position) {
    return {std::bit_cast<std::uint32_t>(position.x + 0.0F),
            std::bit_cast<std::uint32_t>(position.y + 0.0F),
            std::bit_cast<std::uint32_t>(position.z + 0.0F)};
  }

  std::uint32_t number(const Key& key) {
    if (2 * keys_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_of(key);
    if (slot == kFree) {
      slot = static_cast<std::uint32_t>(keys_.size());
      keys_.push_back(key);
    }
    return slot;
  }

  const std::vector<Key>& keys() const { return keys_; }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t& slot_of(const Key& key) {
    std::uint64_t hash = 0;
    for (const std::uint32_t part : key) hash = (std::rotl(hash, 29) ^ part) * 0x9e3779b97f4a7c15;
    for (std::size_t at = hash >> 32;; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kFree) return slot;
      const Key& held = keys_[slot];
      if (held[0] == key[0] && held[1] == key[1] && held[2] == key[2]) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kFree);
    for (std::uint32_t i = 0; i < keys_.size(); ++i) slot_of(keys_[i]) = i;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Key> keys_;
};

}  // namespace mode13
