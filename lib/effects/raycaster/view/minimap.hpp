#pragma once

#include "effects/raycaster/view/sight.hpp"
#include "effects/raycaster/world.hpp"

namespace mode13::raycaster {

enum class Corner { kTopLeft, kTopRight, kBottomLeft, kBottomRight };
constexpr auto names_of(Corner /*corner*/) {
  return names("top_left", "top_right", "bottom_left", "bottom_right");
}

struct MinimapParams {
  static constexpr std::string_view kName = "raycaster_minimap";
  Corner corner = Corner::kTopLeft;
  int margin = 4;
  std::optional<int> cell;
  std::optional<Size> size;
  bool rays = false;
  Animated<Color> background = Color{0, 0, 0, 208};
  Animated<Color> border = kBlack;
  std::optional<Animated<Color>> wall_color;
  Animated<Color> ray_color = Color{255, 224, 128, 160};
  Animated<Color> camera_color = kWhite;
  Animated<Color> sprite_color = rgb(0x40e0ff);

  void describe(Fields& fields);
};

/// What a minimap shows of one frame. It all outlives the minimap.
struct MinimapSubject {
  const World& world;
  const Sight& sight;
  std::span<const SharedTexels> textures;  ///< The world's.
  std::span<const double> openings;
};

/// The map from above, in a corner of one frame. One too large for its window follows the eye.
class Minimap {
 public:
  Minimap(const MinimapParams& params, const MinimapSubject& subject, std::span<const Vec2> sprites,
          Fraction t, int samples);

  void draw(Band band) const;

 private:
  /// A rectangle of the window.
  struct Mark {
    Rect area;
    Pixel color;
  };

  void lay_out(const MinimapParams& params, int samples);
  void add_mark(Vec2 middle, Vec2 size, Pixel color);
  void draw_border(Band band) const;
  void draw_cells(int row, std::span<Pixel> pixels) const;

  const World& world_;
  const Sight& sight_;
  Rect window_;
  int cell_ = 1;                 ///< In samples.
  std::array<int, 2> scroll_{};  ///< The samples of the map that are left of and above the window.
  int line_;                     ///< The samples across a pixel.
  Pixel background_;
  Pixel border_;
  std::optional<Pixel> ray_color_;
  std::vector<Pixel> wall_colors_;  ///< For each of the world's textures.
  std::vector<Mark> marks_;
};

}  // namespace mode13::raycaster
