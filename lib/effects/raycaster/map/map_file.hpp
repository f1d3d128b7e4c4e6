#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include "effects/raycaster/map/grid_map.hpp"

namespace mode13::raycaster {

/// A tile layer's name, or its index among the tile layers.
using LayerChoice = std::optional<std::variant<std::string, int>>;

/// Reads a map as text, CSV or Tiled JSON. `file` names it in errors and hints at its form.
GridMap read_map(std::string_view text, const std::filesystem::path& file,
                 const ListedKinds& listed, const LayerChoice& layer);

}  // namespace mode13::raycaster
