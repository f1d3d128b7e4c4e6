#include "effects/raycaster/view/frame.hpp"

#include "core/math.hpp"
#include "effects/raycaster/view/rays.hpp"
#include "texture/sampler.hpp"

namespace mode13::raycaster {
namespace {

/// The m for which floor(c m / 65536) = floor(c `shade`) for every byte c. There always is one:
/// fractions with denominators under 256 are more than 1/65536 apart.
int exact_multiplier(double shade) {
  int multiplier = 0;
  for (int level = 1; level < 256; ++level) {
    const auto wanted = static_cast<int>(level * shade + 1e-9);
    multiplier = std::max(multiplier, ceil_div(wanted << 16, level));
  }
  return multiplier;
}

class RaycastFrame final : public Drawing {
 public:
  RaycastFrame(const World& world, const Scenery& scenery, const Viewpoint& viewpoint, double fov,
               const Stage& stage, const Moment& moment)
      : side_shade_(exact_multiplier(scenery.side_shade.at(moment.t))) {
    const Fraction t = moment.t;
    sight_.frame = stage.size;
    sight_.eye = viewpoint.position;
    sight_.ahead = {sin_degrees(viewpoint.heading), -cos_degrees(viewpoint.heading)};
    sight_.focal = focal_length(fov) * stage.size.height;
    sight_.focal_across = sight_.focal / stage.pixel_aspect;
    if (scenery.fog) sight_.fog = scenery.fog->at(t);

    std::vector<double> openings;
    for (const Door& door : world.doors()) openings.push_back(door.opening(t, sight_.eye));
    sight_.columns = cast_rays(world, openings, sight_);
    for (const Texture& texture : world.textures()) textures_.push_back(texture.at(moment));
    find_wall_runs();

    if (scenery.minimap) {
      std::vector<Vec2> sprites;
      for (const Sprite& sprite : scenery.sprites) sprites.push_back(sprite.position.at(t));
      minimap_.emplace(*scenery.minimap, MinimapSubject{world, sight_, textures_, openings},
                       sprites, t, stage.samples);
    }
    if (scenery.floor) floor_ = plane(scenery.floor->at(moment), /*above=*/false);
    if (scenery.ceiling) ceiling_ = plane(scenery.ceiling->at(moment), /*above=*/true);
    const bool roof = covers(ceiling_.texels);
    if (scenery.sky && !(roof && walls_opaque_)) place_sky(scenery, viewpoint.heading, moment);
    billboards_ = project_sprites(scenery.sprites, moment, sight_, roof);
  }

  bool opaque() const override {
    return walls_opaque_ && covers(floor_.texels) &&
           (covers(ceiling_.texels) || covers(sky_.texels));
  }

  void draw(Band band) const override {
    for (int top = band.top; top < band.bottom(); top += kBandRows) {
      paint({band.pixels.rows(top - band.top, std::min(kBandRows, band.bottom() - top)), top});
    }
    if (minimap_) minimap_->draw(band);
  }

 private:
  static bool covers(const Texels* texels) { return texels != nullptr && texels->opaque(); }

  void paint(Rows rows) const {
    const int height = sight_.frame.height;
    const int end = rows.top + rows.pixels.height;
    if (rows.top < height / 2) {
      if (sky_.texels != nullptr) paint_sky(sight_, sky_, rows);
      if (ceiling_.texels != nullptr) paint_plane(sight_, ceiling_, rows);
    }
    if (end > height / 2 && floor_.texels != nullptr) paint_plane(sight_, floor_, rows);
    for (const WallRun& run : walls_) {
      if (rows.top < run.bottom && end > height - run.bottom) {
        paint_walls(sight_, run, side_shade_, rows);
      }
    }
    for (const Billboard& billboard : billboards_.list) {
      if (rows.top < billboard.area.y + billboard.area.height && end > billboard.area.y) {
        paint_billboard(sight_, billboard, rows);
      }
    }
  }

  void find_wall_runs() {
    const Columns& columns = sight_.columns;
    for (int x = 0; x < sight_.frame.width; ++x) {
      if (columns.texture[x] < 0) continue;
      if (x == 0 || columns.texture[x] != columns.texture[x - 1]) {
        walls_.push_back({textures_[columns.texture[x]].get(), x});
        walls_opaque_ = walls_opaque_ && walls_.back().texels->opaque();
      }
      walls_.back().end = x + 1;
      walls_.back().bottom = std::max(walls_.back().bottom, columns.bottom[x]);
    }
  }

  Plane plane(SharedTexels texture, bool above) {
    const Texels& texels = *textures_.emplace_back(std::move(texture));
    return {&texels, above,
            static_cast<float>(without_periods(sight_.eye[0], texels.sampling().wrap_u)),
            static_cast<float>(without_periods(sight_.eye[1], texels.sampling().wrap_v))};
  }

  void place_sky(const Scenery& scenery, double heading, const Moment& moment) {
    const double repeats = scenery.sky_repeats.at(moment.t);
    const double facing = (heading - scenery.sky_turn.at(moment.t)) / kDegreesPerTurn;
    sky_.texels = textures_.emplace_back(scenery.sky->at(moment)).get();
    sky_.u_step = static_cast<float>(repeats * atan2_turns(1, sight_.focal_across));
    sky_.behind_walls = !walls_opaque_;
    sky_.u.resize(sight_.frame.width);
    for (int x = 0; x < sight_.frame.width; ++x) {
      const double turns = facing + atan2_turns(sight_.slope(x), 1);
      sky_.u[x] = static_cast<float>(repeats * (turns - std::floor(turns)));
    }
  }

  Sight sight_;
  int side_shade_;
  std::vector<SharedTexels> textures_;  ///< The world's, then any that the surfaces point into.
  std::vector<WallRun> walls_;
  bool walls_opaque_ = true;
  Plane floor_;
  Plane ceiling_;
  Sky sky_;
  Billboards billboards_;
  std::optional<Minimap> minimap_;
};

}  // namespace

std::unique_ptr<Drawing> prepare_frame(const World& world, const Scenery& scenery,
                                       const Viewpoint& viewpoint, double fov, const Stage& stage,
                                       const Moment& moment) {
  return std::make_unique<RaycastFrame>(world, scenery, viewpoint, fov, stage, moment);
}

}  // namespace mode13::raycaster
