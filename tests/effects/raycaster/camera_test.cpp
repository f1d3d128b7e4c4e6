#include "effects/raycaster/camera/camera.hpp"

#include "core/random.hpp"
#include "effects/raycaster/map/map_file.hpp"
#include "effects/raycaster/map/maze.hpp"
#include "effects/raycaster/scenes.hpp"

namespace mode13::test {
namespace {

using raycaster::Move;
using raycaster::Viewpoint;
using raycaster::Walk;
using raycaster::World;

World world_of(std::string_view rows, std::vector<raycaster::Door> doors = {}) {
  return {raycaster::read_map(rows, "map.txt", {}, {}), {}, std::move(doors)};
}

Walk played(const World& world, const Viewpoint& start, std::vector<Move> moves) {
  return play_moves(world, start, {std::move(moves)}, {});
}

bool is_at(const Viewpoint& viewpoint, Vec2 point) {
  return raycaster::distance_between(viewpoint.position, point) < 1e-6;
}

bool keeps_clear(const World& world, Vec2 point, double radius) {
  for (const double dx : {-radius, radius}) {
    for (const double dy : {-radius, radius}) {
      if (world.is_wall(raycaster::cell_at({point[0] + dx, point[1] + dy}))) return false;
    }
  }
  return true;
}

Scene walk_scene(const std::string& walk, const std::string& top = R"("size": [40, 30])") {
  return room_scene(R"("camera": {"position": [1.5, 3.5], )" + walk + "}", top);
}

}  // namespace

TEST_CASE("moves take their time, stop at walls and slide along them", "[raycaster]") {
  const World room = world_of("11111\n1...1\n1...1\n1...1\n11111");
  const Walk free = played(room, {{1.5, 3.5}, 0}, {{.forward = 2}, {.turn = 90}, {.strafe = 1}});
  CHECK(std::abs(free.seconds() - (0.6 + 90 / 171.887)) < 1e-9);
  CHECK(is_at(free.at(0.2), {1.5, 2.5}));
  CHECK(is_at(free.end(), {1.5, 2.5}));
  CHECK(free.end().heading == 90);

  const Walk stopped = played(room, {{2.5, 2.5}, 0}, {{.forward = 10}, {.forward = -1}});
  CHECK(is_at(stopped.at(0.2), {2.5, 1.5}));
  CHECK(is_at(stopped.at(1), {2.5, 1.2}));
  CHECK(is_at(stopped.end(), {2.5, 2.2}));
  CHECK(is_at(played(room, {{1.5, 1.5}, 30}, {{.forward = 3}}).end(), {3, 1.2}));
  // Starting against a wall, or nearer than the radius, is no trap.
  CHECK(is_at(played(room, {{1.5, 1.1}, 90}, {{.forward = 9}}).end(), {3.8, 1.1}));
  CHECK(is_at(played(room, {{4, 3.5}, 0}, {{.forward = 9}}).end(), {4, 1.2}));
}

TEST_CASE("a shut door stops a walker, and one that opens does not", "[raycaster]") {
  const auto end = [](decltype(raycaster::Door::open) open) {
    raycaster::Door door;
    door.cell = {3, 0};
    door.open = std::move(open);
    return played(world_of("......", {door}), {{0.5, 0.5}, 90}, {{.forward = 5}}).end();
  };
  CHECK(is_at(end(Animated<double>(0)), {2.8, 0.5}));
  CHECK(is_at(end(Animated<double>(1)), {5.5, 0.5}));
  CHECK(is_at(end(raycaster::DoorTrigger::kNear), {5.5, 0.5}));
}

TEST_CASE("random moves keep their radius from every wall", "[raycaster]") {
  Random random(1, "moves");
  const World maze(raycaster::make_maze({4, 4}, 1), {}, {});
  for (const double speed : {5.0, 1000.0}) {
    std::vector<Move> moves;
    for (int i = 0; i < 40; ++i) {
      moves.push_back({.turn = random.unit() * 360});
      moves.push_back({.forward = random.unit() * 6 - 2});
    }
    const Walk walk =
        play_moves(maze, {{1.5, 1.5}, 0}, {moves}, {.speed = speed, .turn_speed = 1e6});
    int faults = 0;
    for (int i = 0; i <= 2000; ++i) {
      const Vec2 point = walk.at(walk.seconds() * i / 2000).position;
      faults += keeps_clear(maze, point, 0.16) ? 0 : 1;
    }
    CHECK(faults == 0);
  }
}

TEST_CASE("a solved maze is walked smoothly and clear of the walls", "[raycaster]") {
  for (int seed = 0; seed < 5; ++seed) {
    const World maze(raycaster::make_maze({5, 4}, seed), {}, {});
    const Walk walk = follow_path(maze, {1.5, 1.5}, {}, {raycaster::PathGoal::kSolve}, {});
    CHECK(walk.seconds() > 2);
    Viewpoint last = walk.eased_at(0, 0.4);
    CHECK(is_at(last, {1.5, 1.5}));
    int faults = 0;
    for (int frame = 1; frame < walk.seconds() * 25; ++frame) {
      const Viewpoint now = walk.eased_at(frame / 25.0, 0.4);
      const bool sound = keeps_clear(maze, now.position, 0.19) &&
                         raycaster::distance_between(last.position, now.position) < 0.2001 &&
                         std::abs(now.heading - last.heading) < 171.9 / 25;
      faults += sound ? 0 : 1;
      last = now;
    }
    CHECK(faults == 0);
  }
}

TEST_CASE("a path goes round walls, and solve goes to the farthest cell", "[raycaster]") {
  const World world = world_of(".1...\n.1.1.\n...1.");
  const Walk solved = follow_path(world, {0.5, 0.5}, {}, {raycaster::PathGoal::kSolve}, {});
  CHECK(is_at(solved.end(), {4.5, 2.5}));
  CHECK(solved.at(0).heading == 180);
  const Walk routed = follow_path(world, {0.5, 0.5}, 0, {raycaster::Waypoints{{{2.1, 0.3}}}}, {});
  CHECK(routed.at(0).heading == 0);
  CHECK(is_at(routed.end(), {2.1, 0.3}));
  for (int i = 0; i <= 100; ++i) {
    CHECK(keeps_clear(world, routed.at(routed.seconds() * i / 100).position, 0.05));
  }
}

TEST_CASE("a walk gives its scene a length and a playback", "[raycaster]") {
  const Scene one_way = walk_scene(R"("moves": [{"forward": 2}, {"wait": 0.4}])");
  CHECK(one_way.info().frames == 21);
  CHECK(one_way.info().plays == 1);
  CHECK(one_way.frame(20) == room_scene(R"("camera": {"position": [1.5, 1.5]})").frame(0));
  CHECK(walk_scene(R"("path": [[1.5, 1.5]])").info().frames == 11);
  CHECK(walk_scene(R"("path": [[1.5, 1.5]])", R"("playback": "bounce")").info().frames == 20);
  CHECK(walk_scene(R"("moves": [])").info().frames == 1);
  CHECK(walk_scene(R"("moves": [{"forward": 1e-314}], "speed": 1e9)").info().frames == 1);

  const Scene back = walk_scene(R"("moves": [{"forward": 1}, {"forward": -1}])", R"("fps": 50)");
  CHECK(back.info().frames == 20);
  CHECK(back.info().plays == kForever);
  CHECK(walk_scene(R"("path": [[3.5, 3.5], [2.5, 1.5], [1.5, 3.5]])").info().plays == kForever);
}

TEST_CASE("faults of the camera are found on loading, and name their place", "[raycaster]") {
  const auto error = [](const std::string& camera, const std::string& top = R"("frames": 10)") {
    return raycaster_error(R"("map": ["11111", "1..1.", "11111"], "camera": )" + camera, top);
  };
  CHECK(
      contains(error(R"({"position": [0.5, 1.5]})"),
               "effect.camera.position: in frame 0 the camera is inside the wall at cell (0, 1)"));
  const std::string through = R"({"position": [{"from": 1.6, "to": 3.6}, 1.5]})";
  CHECK(contains(error(through),
                 "in frame 8 of 10 (t = 0.8) the camera is inside the wall at cell (3, 1)"));
  CHECK(contains(error(through, R"("fps": 25)"), "in frame 36"));
  CHECK(contains(error(R"({"path": [[1.5, 1.5], [3.5, 1.5]]})"),
                 "effect.camera.path.1: this waypoint is inside the wall at cell (3, 1)"));
  CHECK(contains(error(R"({"path": [[1.5, 1.5], [4.5, 1.5]]})"),
                 "effect.camera.path.1: the waypoint (4.5, 1.5) cannot be reached"));
  CHECK(contains(error(R"({"moves": [], "path": "solve"})"), "cannot go with"));
  CHECK(contains(error(R"({"moves": [], "heading": {"from": 0, "to": 9}})"), "cannot be animated"));
  CHECK(contains(error(R"({"moves": [{"forward": 1e9}]})"), "the limit is 36000"));
  CHECK(contains(error(R"({"path": "solve", "speed": 1e-9})"), "the limit is 36000"));
  CHECK(contains(error(R"({"moves": [{"forward": 1e9}], "speed": 1e9})"), "the limit is 500000"));
  CHECK(contains(raycaster_error(R"("map": ["1"])"), "no empty cell"));
}

}  // namespace mode13::test
