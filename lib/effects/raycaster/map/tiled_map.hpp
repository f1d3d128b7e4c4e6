#pragma once

#include "effects/raycaster/map/map_file.hpp"
#include "params/json.hpp"

namespace mode13::raycaster {

/// One tile layer of a map in Tiled's JSON format. A wall's kind is its global tile number.
GridMap read_tiled_map(const Json& root, const std::string& file, const LayerChoice& choice);

}  // namespace mode13::raycaster
