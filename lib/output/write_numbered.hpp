#pragma once

#include "output/destination.hpp"
#include "output/selection.hpp"

namespace mode13 {

/// Writes a file a frame, named by `pattern`. If those are all of the frames, it then removes
/// the ones past their end that an earlier run left.
Written write_numbered(const Selection& frames, const FramePattern& pattern,
                       const Destination& destination, const OutputOptions& options);

}  // namespace mode13
