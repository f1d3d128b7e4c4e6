#pragma once

#include <cstdint>
#include <string>

#include "output/gif/source.hpp"

namespace mode13::gif {

/// Settings that meet a size budget.
struct Compromise {
  GifOptions options;
  int step = 1;          ///< Every `step`-th frame is written.
  std::string given_up;  ///< In words; empty if nothing was.
};

/// The best settings, no better than `options`, whose file has at most `budget` bytes.
/// If there are none, an `Error` says what to change.
Compromise fit_size(const Source& source, const GifOptions& options, std::uint64_t budget);

}  // namespace mode13::gif
