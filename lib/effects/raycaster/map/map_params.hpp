#pragma once

#include "core/effect.hpp"
#include "effects/raycaster/map/map_file.hpp"
#include "params/param.hpp"

namespace mode13::raycaster {

using MapRow = Located<std::variant<std::string, std::vector<int>>>;

/// A map that comes from a file or from the maze maker.
struct MapSource {
  static constexpr std::string_view kName = "raycaster_map";
  std::optional<InputFile> file;
  LayerChoice layer;
  std::optional<std::array<int, 2>> maze;
  std::optional<int> seed;

  void describe(Fields& fields);
};

using MapParams = Located<std::variant<std::vector<MapRow>, InputFile, MapSource>>;

GridMap load_map(const MapParams& params, const ListedKinds& listed, const Stage& stage);

}  // namespace mode13::raycaster
