#include "color/mixture.hpp"

#include <algorithm>
#include <cmath>

#include "color/nearest.hpp"
#include "color/thresholds.hpp"

namespace mode13 {
namespace {

// A remembered mixture is one word, so that threads need no lock. From the lowest byte: four
// entries, darkest first; the last threshold of each of the first three; a tag. Scrambling is one
// to one on 24 bits, so the slot and the tag together name the colour.
constexpr int kTagBits = 8;
constexpr int kMixtureSlots = 1 << (24 - kTagBits);
constexpr std::size_t kMixtureBatch = 256;

std::uint32_t scramble(Pixel color) { return (color << 8) * 0x9e3779b1 >> 8; }

std::uint64_t pack_mixture(const Mixture& mixture, std::span<const Pixel> palette, Pixel color) {
  // In one order everywhere, the pattern runs on smoothly from one mixture to the next.
  std::array<std::uint32_t, Mixture::kParts> order{};
  int parts = 0;
  for (int i = 0; i < Mixture::kParts; ++i) {
    const auto share = static_cast<std::uint32_t>(std::lround(mixture.weights[i] * 256));
    if (share == 0) continue;
    const std::uint8_t entry = mixture.entries[i];
    order[parts] = brightness(palette[entry]) << 17 | entry << 9 | share;
    for (int j = parts++; j > 0 && order[j] < order[j - 1]; --j) std::swap(order[j], order[j - 1]);
  }
  std::uint64_t word = std::uint64_t{scramble(color)} << 56;
  std::uint64_t covered = 0;
  for (int i = 0; i < Mixture::kParts; ++i) {
    const std::uint32_t part = order[std::min(i, parts - 1)];
    covered = std::min<std::uint64_t>(256, covered + (part & 0x1ff));
    word |= std::uint64_t{part >> 9 & 0xff} << (8 * i);
    if (i + 1 < Mixture::kParts) word |= (covered - 1) << (32 + 8 * i);
  }
  return word;
}

std::uint8_t entry_at(std::uint64_t word, std::uint8_t threshold) {
  const auto past = [&](int shift) {
    return static_cast<int>(threshold > static_cast<std::uint8_t>(word >> shift));
  };
  return static_cast<std::uint8_t>(word >> (8 * (past(32) + past(40) + past(48))));
}

}  // namespace

Mixer::Mixer(std::vector<Pixel> palette) : palette_(std::move(palette)), slots_(kMixtureSlots) {}

void Mixer::learn(std::span<const Pixel> colors, std::uint64_t* words) const {
  std::array<std::uint8_t, kMixtureBatch> nearest;
  std::array<Mixture, kMixtureBatch> mixtures;
  search_palette(palette_, colors, nearest.data());
  find_mixtures(palette_, colors, nearest.data(), mixtures.data());
  for (std::size_t i = 0; i < colors.size(); ++i) {
    words[i] = pack_mixture(mixtures[i], palette_, colors[i]);
    slots_[scramble(colors[i]) >> kTagBits].store(words[i], std::memory_order_relaxed);
  }
}

void Mixer::pick(std::span<const Pixel> colors, const std::uint8_t* thresholds,
                 std::uint8_t* indices) const {
  std::array<std::size_t, kMixtureBatch> places;
  std::array<Pixel, kMixtureBatch> unknown;
  std::array<std::uint64_t, kMixtureBatch> words;
  const std::atomic<std::uint64_t>* slots = slots_.data();
  for (std::size_t begin = 0; begin < colors.size(); begin += kMixtureBatch) {
    const std::size_t end = std::min(colors.size(), begin + kMixtureBatch);
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t scrambled = scramble(colors[i]);
      const std::uint64_t word = slots[scrambled >> kTagBits].load(std::memory_order_relaxed);
      if (word >> 56 != (scrambled & 0xff) || word == 0) [[unlikely]] {
        places[count] = i;
        unknown[count++] = colors[i];
      }
      indices[i] = entry_at(word, thresholds[i % kThresholdSide]);
    }
    if (count > 0) learn({unknown.data(), count}, words.data());
    for (std::size_t i = 0; i < count; ++i) {
      indices[places[i]] = entry_at(words[i], thresholds[places[i] % kThresholdSide]);
    }
  }
}

}  // namespace mode13
