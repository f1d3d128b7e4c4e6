#pragma once

#include "effects/mesh/raster/layout.hpp"

namespace mode13::raster {

/// Fills a batch with those of its triangles that face the right way and have a sample in their
/// box, clipping those that need it.
void fill_batch(Batch& batch, const Lens& lens);

}  // namespace mode13::raster
