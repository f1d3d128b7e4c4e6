#pragma once

#include <cstdint>
#include <optional>

#include "mode13/color.hpp"

namespace mode13 {

enum class Dither { kNone, kBayer, kBlueNoise, kDiffusion };

struct GifOptions {
  std::optional<int> quality;             ///< 1 to 100.
  int colors = 256;                       ///< The most that a frame may have.
  std::optional<Dither> dither;           ///< Left out: only where bands would show.
  std::optional<std::uint64_t> max_size;  ///< Bytes.
  int alpha_threshold = 128;              ///< Less alpha than this becomes transparent.
  std::optional<Color> matte;             ///< What partly transparent pixels are blended with.
};

}  // namespace mode13
