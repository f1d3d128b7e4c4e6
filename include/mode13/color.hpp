#pragma once

#include <bit>
#include <cstdint>

namespace mode13 {

/// The bytes R, G, B, A in memory order. Colours are sRGB and are not multiplied by alpha.
using Pixel = std::uint32_t;

static_assert(std::endian::native == std::endian::little, "Pixel keeps red in its lowest byte");

inline constexpr Pixel kAlphaMask = 0xff000000;

/// A pixel's channels by name.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color kBlack{0, 0, 0, 255};
inline constexpr Color kWhite{255, 255, 255, 255};
inline constexpr Color kTransparent{0, 0, 0, 0};

constexpr Pixel pack(Color color) { return std::bit_cast<Pixel>(color); }
constexpr Color unpack(Pixel pixel) { return std::bit_cast<Color>(pixel); }

/// The opaque colour written as 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), 255};
}

}  // namespace mode13
