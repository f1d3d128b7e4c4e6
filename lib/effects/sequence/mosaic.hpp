#pragma once

#include "core/effect.hpp"
#include "dots/dot.hpp"
#include "dots/motion.hpp"

namespace mode13 {

/// What `effect` shows, as a dot of the mean colour of each cell. The lattice must cover the
/// stage. Cells that are empty, or of the background's colour, have no dot.
Dots mosaic_of(const Effect& effect, const Moment& moment, const Lattice& lattice,
               const Stage& stage);

}  // namespace mode13
