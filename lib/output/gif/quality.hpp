#pragma once

#include "mode13/gif_options.hpp"
#include "output/gif/rows.hpp"

// What the quality and dither options mean to the painter.
namespace mode13::gif {

/// For frames that have too many colours. The others are exact unless a quality is given.
inline constexpr int kDefaultQuality = 90;

/// For a frame whose colours are all in its table.
Loss exact_loss(const GifOptions& options);

/// For a frame whose pixels are a mean squared distance of `table_error` from its table.
Loss fitted_loss(const GifOptions& options, double table_error);

}  // namespace mode13::gif
