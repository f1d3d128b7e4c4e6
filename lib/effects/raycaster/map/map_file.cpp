#include "effects/raycaster/map/map_file.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "effects/raycaster/map/text_map.hpp"
#include "effects/raycaster/map/tiled_map.hpp"

namespace mode13::raycaster {

GridMap read_map(std::string_view text, const std::filesystem::path& file,
                 const ListedKinds& listed, const LayerChoice& layer) {
  const std::string extension = extension_of(file);
  const std::string_view start = trim(text);
  const Place place{file.string()};
  if (start.starts_with("<?xml") || start.starts_with("<map")) {
    throw Error(place, "Tiled's XML is not read; in Tiled, export the map as JSON or CSV");
  }
  if (start.starts_with("PK\3\4") || start.starts_with("\xd0\xcf\x11\xe0")) {
    throw Error(place, "a workbook is not read; save the sheet as CSV");
  }
  if (text.find('\0') != std::string_view::npos) {
    throw Error(place, "is binary; a map is text, CSV or Tiled JSON");
  }
  if (extension == ".json" || extension == ".tmj" ||
      (start.starts_with('{') && !listed.contains("{"))) {
    return read_tiled_map(parse_json(text, place.file), place.file, layer);
  }
  if (layer) throw Error(place, R"(only a Tiled JSON map has layers; remove "layer")");
  return read_text_map(text, place.file, extension == ".csv" || extension == ".tsv", listed);
}

}  // namespace mode13::raycaster
