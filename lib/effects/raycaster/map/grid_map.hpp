#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "mode13/error.hpp"
#include "mode13/image.hpp"

namespace mode13::raycaster {

inline constexpr std::size_t kMaxWallKinds = 30'000;

/// A cell's place: x is the column and y the row.
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
};

/// To the four neighbours.
inline constexpr std::array<Cell, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// 0 is empty. Anything else is a kind of wall.
using Kind = std::uint16_t;

struct GridMap {
  Grid<Kind> cells;
  std::vector<std::string> names{""};  ///< Of each kind: its key in `walls`.

  bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(cells.width()) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(cells.height());
  }

  /// Everything outside is empty.
  Kind at(Cell cell) const { return contains(cell) ? cells.at(cell.x, cell.y) : 0; }
};

/// The keys of `walls`.
using ListedKinds = std::set<std::string, std::less<>>;

/// Numbers a map's kinds as a reader meets them. Its errors have no place: the reader adds it.
class MapBuilder {
 public:
  /// An empty map. Throws if it is past the limit or has no cell.
  MapBuilder(std::int64_t width, std::int64_t height);

  /// Digits and `#` are always walls; any other character must be `listed`.
  void set_character(Cell cell, std::string_view character, const ListedKinds& listed);

  /// A wall named by a number, in which Tiled's flags for flipped tiles are ignored.
  void set_tile(Cell cell, double number);

  GridMap take() { return std::move(map_); }

 private:
  Kind add_kind(std::string name);

  GridMap map_;
  std::map<std::uint32_t, Kind> tiles_;
  std::map<std::string, Kind, std::less<>> characters_;
};

/// Throws unless a map of this size is within the limit.
void check_map_size(std::int64_t width, std::int64_t height);

}  // namespace mode13::raycaster
