#pragma once

#include "core/byte_sink.hpp"
#include "mode13/output.hpp"

namespace mode13 {

/// Writes every frame losslessly, each as the rectangle in which it differs from the one before.
void write_apng(const Animation& animation, const OutputOptions& options, const ByteSink& sink);

}  // namespace mode13
