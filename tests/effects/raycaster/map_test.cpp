#include <fmt/format.h>

#include "effects/raycaster/map/map_file.hpp"
#include "effects/raycaster/map/maze.hpp"
#include "effects/raycaster/scenes.hpp"
#include "support/paths.hpp"

namespace mode13::test {
namespace {

using raycaster::GridMap;
using raycaster::LayerChoice;

/// Such as `1 . / 2 300`.
std::string spelled(const GridMap& map) {
  std::string text;
  for (int y = 0; y < map.cells.height(); ++y) {
    if (y > 0) text += "/ ";
    for (const raycaster::Kind kind : map.cells.row(y)) {
      text += (kind == 0 ? "." : map.names[kind]) + " ";
    }
  }
  text.pop_back();
  return text;
}

/// The map spelled out, or else its error.
std::string map_in(std::string_view text, const char* file, const LayerChoice& layer = {}) {
  try {
    return spelled(raycaster::read_map(text, file, {"é"}, layer));
  } catch (const Error& error) {
    return error.what();
  }
}

std::string tiled_layer(std::string_view keys) {
  return fmt::format(R"({{"layers": [{{"type": "tilelayer", "width": 2, "height": 2, {}}}]}})",
                     keys);
}

std::ptrdiff_t walls_in(const GridMap& map) {
  return std::ssize(map.cells.values()) - std::ranges::count(map.cells.values(), 0);
}

}  // namespace

TEST_CASE("text maps read as editors save them", "[raycaster]") {
  for (const char* text : {"1.#\n2é0", "1.#\r\n2é.\r\n\r\n", "\n1.#  \r2é. \t", "1 #\n2é",
                           "# The hall\n1.#\n// south\n2é.\n"}) {
    CHECK(map_in(text, "m.txt") == "1 . # / 2 é .");
  }
  CHECK(map_in("1 0 12\n2  0  0\n", "m.txt") == "1 . 12 / 2 . .");
  CHECK(contains(map_in("111\n1?1", "m.txt"), R"(m.txt:2:2: error: unknown map character "?")"));
  CHECK(contains(map_in("111\n1.\n111", "m.txt"), "m.txt:2:1: error: this row has 2 cells"));
  CHECK(contains(map_in(" \n", "m.txt"), "no cells"));
  CHECK(contains(map_in(std::string(4097, '1'), "m.txt"), "the limit is 4096"));
}

TEST_CASE("CSV maps read as spreadsheets and Tiled save them", "[raycaster]") {
  for (const char* text :
       {"1,0\n2,300", "1,\r\n2,300\r\n", "sep=;\n1;0\n2;300", "1\t0\n2\t300\n",
        "\"1\", \"0\"\n 2.0 , 300", "1,0,\n2,300\n\n", "1,-1\n-2147483646,1073742124"}) {
    CHECK(map_in(text, "M.CSV") == "1 . / 2 300");
    CHECK(map_in(text, "m.txt") == "1 . / 2 300");
  }
  CHECK(map_in("0,-1\n#,é", "m.csv") == "0 . / # é");
  CHECK(map_in("12\n0\n", "m.csv") == "12 / .");
  CHECK(contains(map_in("1,1\n1,wall", "m.csv"), R"(m.csv:2:3: error: cell (1, 1) holds "wall")"));
  for (const char* text : {"1,1.5", "1,-2", "1,nan", "1,1e99"}) {
    CHECK(contains(map_in(text, "m.csv"), "a wall is a whole number"));
  }
}

TEST_CASE("Tiled maps read in every encoding", "[raycaster]") {
  for (const char* keys :
       {R"("data": [1, 0, 2147483650, 300])", R"("data": "AQAAAAAAAAACAACALAEAAA==")",
        R"("compression": "zlib", "data": "eJxjZIAAJgaGBh1GBgYAA2MAsQ==")",
        R"("compression": "gzip", "data": "H4sIAAAAAAACA2NkgAAmBoYGHUYGBgCaFzZaEAAAAA==")",
        R"("chunks": [{"x": -1, "y": -1, "width": 1, "height": 2, "data": [1, 2]},
                      {"x": 0, "y": 0, "width": 1, "height": 1, "data": [300]}])"}) {
    CHECK(map_in(tiled_layer(keys), "m.tmj") == "1 . / 2 300");
  }
  const auto error = [](const char* keys) { return map_in(tiled_layer(keys), "m.json"); };
  CHECK(contains(error(R"("data": [1, 0, 2])"), "has 3 tiles, but 2x2 needs 4"));
  CHECK(contains(error(R"("compression": "zlib", "data": "AAAA")"), "damaged"));
  CHECK(contains(error(R"("compression": "zstd", "data": "AAAA")"), "CSV, zlib or gzip"));
  CHECK(contains(map_in(R"(<?xml version="1.0"?><map/>)", "m.tmx"), "export the map as JSON"));
  CHECK(contains(map_in("{}", "m.json"), "no tile layer"));
}

TEST_CASE("a Tiled layer is chosen by name, index or default", "[raycaster]") {
  const auto layer = [](std::string_view name, int tile, bool visible) {
    return fmt::format(R"({{"type": "tilelayer", "name": "{}", "width": 1, "height": 1,
                            "data": [{}], "visible": {}}})",
                       name, tile, visible);
  };
  const auto map = [&](std::string_view last) {
    return fmt::format(R"({{"layers": [{}, {{"type": "group", "layers": [{}]}}, {}]}})",
                       layer("draft", 1, false), layer("ground", 2, true), layer(last, 3, true));
  };
  CHECK(map_in(map("roof"), "m.json") == "2");
  CHECK(map_in(map("Walls"), "m.json") == "3");
  CHECK(map_in(map("roof"), "m.json", "draft") == "1");
  CHECK(map_in(map("roof"), "m.json", 2) == "3");
  CHECK(contains(map_in(map("roof"), "m.json", "grund"), R"(did you mean "ground"?)"));
  CHECK(contains(map_in(map("roof"), "m.json", 3), "the last is 2"));
}

TEST_CASE("other people's maps load", "[raycaster][corpus]") {
  const auto folder = corpus("maps");
  if (!folder) return;
  const auto load = [&](const char* name, const LayerChoice& layer = {}) {
    return raycaster::read_map(read_text(*folder / name), name, {}, layer);
  };
  CHECK(load("MapLayer1.csv").cells.size() == Size{32, 24});
  CHECK(spelled(load("b64_zlib.json")).starts_with("1 2 3 4 5 6 7 8 / 9"));
  CHECK(walls_in(load("map_with_ladders.json")) == 50);
  CHECK(walls_in(load("ultimate_test_v1.5.tmj", "Main Layer")) == 175);
}

TEST_CASE("a map draws the same inline and from a file", "[raycaster]") {
  const TempDir folder;
  folder.write("ma ps/é.csv",
               "\xef\xbb\xbf"
               "1,2,3\r\n4,0,5\r\n");
  const auto frame = [&](const std::string& map) {
    return raycaster_scene(R"("camera": {"fov": 140}, "map": )" + map, R"("size": [40, 30])",
                           folder / "scene.json")
        .frame(0);
  };
  const Image expected = frame(R"(["123", "4 5"])");
  CHECK(frame("[[1, 2, 3], [4, 0, 5.0]]") == expected);
  CHECK(frame(R"("ma ps\\é.csv")") == expected);
  CHECK(frame(R"({"file": "ma ps/é.csv"})") == expected);
  CHECK(contains(raycaster_error(R"("map": ["11", "1x"])"),
                 R"(effect.map.1: unknown map character "x" in cell (1, 1))"));
  CHECK(contains(raycaster_error(R"("map": ["11", "1"])"), "effect.map.1: this row has 1 cells"));
  CHECK(contains(raycaster_error(R"("map": [])"), "effect.map: the map has no cells"));
  CHECK(contains(raycaster_error(R"("map": {"maze": [9999, 2]})"), "from 1 to 2047"));
  CHECK(contains(raycaster_error(R"("map": ["."], "walls": {"one": "red"})"), "effect.walls.one"));
}

TEST_CASE("a maze joins every room by one way, and follows its seed", "[raycaster]") {
  for (const Size rooms : {Size{1, 1}, Size{1, 6}, Size{9, 7}}) {
    GridMap maze = raycaster::make_maze(rooms, 3);
    REQUIRE(maze.cells.size() == Size{2 * rooms.width + 1, 2 * rooms.height + 1});
    // A tree has one passage fewer than it has rooms, and they are all connected.
    CHECK(maze.cells.values().size() - walls_in(maze) == 2 * rooms.area() - 1);
    for (std::vector<raycaster::Cell> open{{1, 1}}; !open.empty();) {
      const raycaster::Cell cell = open.back();
      open.pop_back();
      if (std::exchange(maze.cells.at(cell.x, cell.y), 1) != 0) continue;
      for (const auto step : raycaster::kSteps) open.push_back({cell.x + step.x, cell.y + step.y});
    }
    CHECK(std::ranges::count(maze.cells.values(), 0) == 0);
  }
  CHECK(raycaster::make_maze({9, 7}, 3).cells == raycaster::make_maze({9, 7}, 3).cells);
  CHECK_FALSE(raycaster::make_maze({9, 7}, 3).cells == raycaster::make_maze({9, 7}, 4).cells);
}

}  // namespace mode13::test
