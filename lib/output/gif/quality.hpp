#pragma once

#include "mode13/gif_options.hpp"
#include "output/gif/rows.hpp"

// What the quality and dither options mean to the painter.
namespace mode13::gif {

/// The mean squared distance from a fitted table at which more colours only add bytes.
double enough_table_error(const GifOptions& options, bool noisy);

/// For a frame whose colours are all in its table.
Loss exact_loss(const GifOptions& options);

/// For a frame whose pixels are a mean squared distance of `table_error` from its table.
Loss fitted_loss(const GifOptions& options, double table_error, bool noisy);

}  // namespace mode13::gif
