#pragma once

#include "color/quantize.hpp"
#include "mode13/gif_options.hpp"
#include "output/gif/rows.hpp"

// What the quality and dither options mean to the painter.
namespace mode13::gif {

/// What about a frame decides how much it may lose.
struct Character {
  bool noisy = false;
  bool enlarged = false;  ///< Dither and loss then show as blocks.
};

/// Where more colours in a fitted table only add bytes.
Enough enough_colors(const GifOptions& options, Character character);

/// For a frame whose colours are all in its table.
Loss exact_loss(const GifOptions& options);

/// For a frame whose pixels are a mean squared distance of `table_error` from its table.
Loss fitted_loss(const GifOptions& options, double table_error, Character character);

}  // namespace mode13::gif
