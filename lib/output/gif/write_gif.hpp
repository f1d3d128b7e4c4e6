#pragma once

#include "core/byte_sink.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Writes every frame of `animation`, enlarged by its scale, as one GIF.
void write_gif(const Animation& animation, const GifOptions& options, const Listener& listener,
               const ByteSink& sink);

}  // namespace mode13
