#include "effects/raycaster/raycaster.hpp"

#include <fmt/format.h>

#include "effects/raycaster/camera/camera.hpp"
#include "effects/raycaster/map/map_params.hpp"
#include "effects/raycaster/view/frame.hpp"

namespace mode13::raycaster {
namespace {

struct RaycasterParams final : EffectParams {
  MapParams map;
  WallTextures walls;
  std::vector<Door> doors;
  CameraParams camera;
  Scenery scenery;

  void describe(Fields& fields) override {
    fields.add("map", map,
               "Rows, as strings of a character a cell (`.`, `0` and space are empty) or as lists "
               "of numbers; a file of text, CSV or Tiled JSON; or a maze.",
               {.required = true});
    fields.add("walls", walls,
               "The texture of each kind of wall, by its number or character. `default` stands for "
               "every kind that is not listed.",
               {.when_left_out = "1 is red, 2 green, 3 blue, 4 white, and the others yellow"});
    fields.add("doors", doors, "Sliding doors.");
    fields.check(doors.size() <= kMaxDoors, "doors",
                 fmt::format("too many doors; the limit is {}", kMaxDoors));
    camera.place = fields.place("map");
    fields.add("camera", camera, "Where the eye is, half a wall above the floor.");
    scenery.describe(fields);
  }

  std::unique_ptr<Effect> build(const Stage& stage) override;
};

class Raycaster final : public Effect {
 public:
  Raycaster(RaycasterParams& params, GridMap map, const Stage& stage)
      : stage_(stage),
        world_(std::move(map), params.walls, std::move(params.doors)),
        camera_(std::move(params.camera), world_, stage),
        scenery_(std::move(params.scenery)) {}

  std::unique_ptr<Drawing> prepare(const Moment& moment) const override {
    return prepare_frame(world_, scenery_, camera_.at(moment.t, world_), camera_.fov(moment.t),
                         stage_, moment);
  }

  Timing timing() const override { return camera_.timing(); }

 private:
  Stage stage_;
  World world_;
  Camera camera_;
  Scenery scenery_;
};

std::unique_ptr<Effect> RaycasterParams::build(const Stage& stage) {
  GridMap grid;
  const auto load = [&] { grid = load_map(map, listed_kinds(walls), stage); };
  if (!stage.diagnostics->attempt(map.place, load)) return nullptr;
  return std::make_unique<Raycaster>(*this, std::move(grid), stage);
}

}  // namespace
}  // namespace mode13::raycaster

std::unique_ptr<mode13::EffectParams> mode13::make_raycaster_params() {
  return std::make_unique<raycaster::RaycasterParams>();
}
