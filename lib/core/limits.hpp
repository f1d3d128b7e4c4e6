#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What the product refuses before taking the memory. docs/limits.md states the same numbers.
namespace mode13 {

inline constexpr int kMaxSide = 32768;                        ///< Of any frame or picture.
inline constexpr std::size_t kMaxPixels = 150'000'000;        ///< 8K at antialias 2 fits.
inline constexpr std::size_t kMaxLoadedPixels = 300'000'000;  ///< All frames of one texture.
inline constexpr int kMaxFrames = 1'000'000;
inline constexpr std::size_t kMaxFileBytes = 1'000'000'000;
inline constexpr std::size_t kMaxTextBytes = 128'000'000;  ///< A scene, map or palette.
inline constexpr int kMaxJsonDepth = 200;
inline constexpr int kMaxEffectDepth = 16;
inline constexpr int kMaxEffects = 1000;
inline constexpr std::size_t kMaxTriangles = 20'000'000;
inline constexpr int kMaxMapSide = 4096;

/// Throws unless a picture of this size is within the limits. `what` begins the message.
void check_picture_size(std::string_view what, std::int64_t width, std::int64_t height);

}  // namespace mode13
