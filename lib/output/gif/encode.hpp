#pragma once

#include <functional>

#include "core/byte_sink.hpp"
#include "output/gif/source.hpp"
#include "output/gif/timeline.hpp"

namespace mode13::gif {

/// Writes one whole file. `on_progress` is told how many showings are done.
void encode(const Source& source, const Timeline& timeline, const GifOptions& options,
            const std::function<void(int)>& on_progress, const ByteSink& sink);

}  // namespace mode13::gif
