#pragma once

#include <array>
#include <cstdint>

// Tiles of thresholds for ordered dithering. Each holds the values 0 to 255 evenly.
namespace mode13 {

inline constexpr int kThresholdSide = 64;
using ThresholdTile = std::array<std::array<std::uint8_t, kThresholdSide>, kThresholdSide>;

/// The 8 x 8 Bayer matrix, repeated.
const ThresholdTile& bayer_thresholds();

/// Noise with no low frequencies: the pixels under any threshold are evenly spread.
const ThresholdTile& blue_noise_thresholds();

}  // namespace mode13
