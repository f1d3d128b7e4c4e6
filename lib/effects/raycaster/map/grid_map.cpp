#include "effects/raycaster/map/grid_map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/limits.hpp"

namespace mode13::raycaster {

void check_map_size(std::int64_t width, std::int64_t height) {
  if (width <= kMaxMapSide && height <= kMaxMapSide) return;
  throw Error(fmt::format("the map has too many {}; the limit is {}",
                          width > kMaxMapSide ? "columns" : "rows", kMaxMapSide));
}

MapBuilder::MapBuilder(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) throw Error("the map has no cells");
  check_map_size(width, height);
  map_.cells = Grid<Kind>({static_cast<int>(width), static_cast<int>(height)}, 0);
}

void MapBuilder::set_character(Cell cell, std::string_view character, const ListedKinds& listed) {
  if (character == "." || character == "0" || character == " ") return;
  if (character.size() == 1 && character[0] >= '1' && character[0] <= '9') {
    return set_tile(cell, character[0] - '0');
  }
  auto found = characters_.find(character);
  if (found == characters_.end()) {
    if (character == "\t") throw Error("a tab has no fixed width in a map; write spaces or dots");
    if (character != "#" && !listed.contains(character)) {
      throw Error(fmt::format(R"(unknown map character "{}" in cell ({}, {}); give it a texture )"
                              R"(in "walls", or write a digit for a wall or "." for none)",
                              character, cell.x, cell.y));
    }
    found = characters_.emplace(character, add_kind(std::string(character))).first;
  }
  map_.cells.at(cell.x, cell.y) = found->second;
}

void MapBuilder::set_tile(Cell cell, double number) {
  constexpr std::uint32_t kFlipFlags = 0xf0000000;
  constexpr std::uint32_t kLargestTile = 0xffffff;
  // With its top flag set, a tile may be written signed or unsigned.
  const bool fits = number == std::floor(number) && number >= -0x1p31 && number < 0x1p32;
  const std::uint32_t tile =
      fits ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) & ~kFlipFlags : ~0U;
  if (tile > kLargestTile) {
    throw Error(fmt::format("cell ({}, {}) holds {}; a wall is a whole number up to {}", cell.x,
                            cell.y, number, kLargestTile));
  }
  Kind& kind = tiles_[tile];
  if (kind == 0) kind = add_kind(std::to_string(tile));
  map_.cells.at(cell.x, cell.y) = kind;
}

Kind MapBuilder::add_kind(std::string name) {
  if (map_.names.size() > kMaxWallKinds) {
    throw Error(fmt::format("the map has too many kinds of wall; the limit is {}", kMaxWallKinds));
  }
  map_.names.push_back(std::move(name));
  return static_cast<Kind>(map_.names.size() - 1);
}

}  // namespace mode13::raycaster
