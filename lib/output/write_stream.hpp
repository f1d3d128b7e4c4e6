#pragma once

#include "core/byte_sink.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Writes frames that stand alone one after another: stills, raw RGBA, or Y4M under its header.
void write_stream(const Animation& animation, Format format, const OutputOptions& options,
                  const ByteSink& sink);

}  // namespace mode13
