#pragma once

#include "effects/raycaster/map/grid_map.hpp"

namespace mode13::raycaster {

/// Reads a row a line: a character a cell or, if it is a `table` or looks like one, a field a cell.
GridMap read_text_map(std::string_view text, const std::string& file, bool table,
                      const ListedKinds& listed);

}  // namespace mode13::raycaster
