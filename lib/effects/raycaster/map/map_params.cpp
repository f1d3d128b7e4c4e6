#include "effects/raycaster/map/map_params.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "effects/raycaster/map/maze.hpp"

namespace mode13::raycaster {
namespace {

std::ptrdiff_t length_of(const MapRow& row) {
  if (const auto* numbers = std::get_if<std::vector<int>>(&row.value)) return std::ssize(*numbers);
  return std::ranges::count_if(std::get<std::string>(row.value),
                               [](char byte) { return (byte & 0xc0) != 0x80; });
}

void read_row(const MapRow& row, int y, const ListedKinds& listed, MapBuilder& map) {
  int x = 0;
  if (const auto* numbers = std::get_if<std::vector<int>>(&row.value)) {
    for (const int number : *numbers) {
      if (number != 0 && number != -1) map.set_tile({x, y}, number);
      ++x;
    }
    return;
  }
  for (const std::string_view character : split_characters(std::get<std::string>(row.value))) {
    map.set_character({x++, y}, character, listed);
  }
}

GridMap read_rows(const std::vector<MapRow>& rows, const ListedKinds& listed) {
  const std::ptrdiff_t width = rows.empty() ? 0 : length_of(rows.front());
  MapBuilder map(width, std::ssize(rows));
  for (int y = 0; y < std::ssize(rows); ++y) {
    if (length_of(rows[y]) != width) {
      throw Error(rows[y].place, fmt::format("this row has {} cells and the first has {}",
                                             length_of(rows[y]), width));
    }
    try {
      read_row(rows[y], y, listed, map);
    } catch (const Error& error) {
      throw Error(rows[y].place, error.diagnostics().front().message);
    }
  }
  return map.take();
}

}  // namespace

void MapSource::describe(Fields& fields) {
  fields.add("file", file, "A map as text, CSV or Tiled JSON.");
  fields.add("layer", layer, "The tile layer of a Tiled map: its name, or its index from 0.",
             {.min = 0, .when_left_out = "the one named `walls`, else the first that is visible"});
  fields.add("maze", maze,
             "A random maze of [w, h] rooms. With their walls, of kind 1, the map is 2w + 1 by "
             "2h + 1 cells.",
             {.min = 1, .max = kMaxMazeSide, .uniform = true});
  fields.add("seed", seed, "For the maze.", {.when_left_out = "the scene's"});
  fields.at_most_one({"file", "maze"});
  fields.at_most_one({"maze", "layer"});
  fields.at_most_one({"file", "seed"});
  fields.check(file || maze, {}, R"(a map needs "file" or "maze")");
}

GridMap load_map(const MapParams& params, const ListedKinds& listed, const Stage& stage) {
  if (const auto* rows = std::get_if<std::vector<MapRow>>(&params.value)) {
    return read_rows(*rows, listed);
  }
  const auto* file = std::get_if<InputFile>(&params.value);
  const MapSource source = file != nullptr ? MapSource{*file} : std::get<MapSource>(params.value);
  if (source.maze) {
    return make_maze({(*source.maze)[0], (*source.maze)[1]}, source.seed.value_or(stage.seed));
  }
  const std::filesystem::path& path = source.file->path;
  return read_map(stage.inputs->read_text(path), path, listed, source.layer);
}

}  // namespace mode13::raycaster
