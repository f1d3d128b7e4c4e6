#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "mode13/color.hpp"

namespace mode13 {

/// Palette entries whose weighted mean is near a colour.
struct Mixture {
  static constexpr int kParts = 4;
  std::array<std::uint8_t, kParts> entries;
  std::array<float, kParts> weights;
};

/// Starts each of `colors` from its `nearest` entry, and mixes in others one at a time, as far as
/// they bring it closer without too much contrast.
void find_mixtures(std::span<const Pixel> palette, std::span<const Pixel> colors,
                   const std::uint8_t* nearest, Mixture* mixtures);

/// Ordered dithering to any palette. Adding noise before a search suits only an even lattice of
/// colours; here a threshold picks from the colour's mixture, so means are right and the palette's
/// own colours stay flat. Any number of threads may share one.
class Mixer {
 public:
  explicit Mixer(std::vector<Pixel> palette);

  /// `thresholds` repeat every `kThresholdSide` colours.
  void pick(std::span<const Pixel> colors, const std::uint8_t* thresholds,
            std::uint8_t* indices) const;

 private:
  /// Finds and remembers the mixtures of `colors`, packed.
  void learn(std::span<const Pixel> colors, std::uint64_t* words) const;

  std::vector<Pixel> palette_;
  mutable std::vector<std::atomic<std::uint64_t>> slots_;
};

}  // namespace mode13
