#pragma once

#include "effects/mesh/raster/shot.hpp"
#include "geometry/shapes.hpp"
#include "params/animated.hpp"
#include "texture/texture.hpp"

// The keys of an object in a mesh scene.
namespace mode13 {

inline glm::dvec3 to_glm(const Vec3& v) { return {v[0], v[1], v[2]}; }

enum class MeshStyle { kSolid, kPoints, kWireframe, kHiddenLine };
enum class MeshMapping { kPerspective, kAffine };
enum class MeshCull { kNone, kBack };
enum class PivotWord { kCenter };

/// How an object is drawn. What is left out comes from its group, its file or the default.
struct MeshLook {
  std::optional<MeshStyle> style;
  std::optional<raster::Shading> shading;
  std::optional<double> crease_angle;
  std::optional<int> bands;
  std::optional<Animated<Color>> color;
  std::optional<Texture> texture;
  std::optional<Animated<double>> specular, shininess;
  std::optional<AlphaMode> alpha;
  std::optional<MeshMapping> mapping;
  std::optional<MeshCull> cull;
  std::optional<Animated<double>> line_width, point_size;

  void describe(Fields& fields);
  void inherit(const MeshLook& group);
};

struct MeshPlacement {
  Animated<Vec3> position;
  Animated<Vec3> rotation;
  Animated<Vec3> scale = Vec3{1, 1, 1};
  std::variant<Animated<Vec3>, PivotWord> pivot;
  bool fit = false;

  void describe(Fields& fields);

  /// `center` is the middle of the object's box.
  glm::dmat4 at(Fraction t, glm::dvec3 center) const;
};

struct ClipParams {
  static constexpr std::string_view kName = "mesh_animation";
  Located<std::variant<int, std::string>> clip;
  double cycles = 1;
  std::optional<Animated<double>> time;

  void describe(Fields& fields);
};

struct MeshObjectParams {
  static constexpr std::string_view kName = "mesh_object";
  Place place;
  std::optional<Mesh> inline_mesh;
  std::optional<Shape> shape;
  int segments = kDefaultSegments;
  std::optional<InputFile> file;
  std::optional<ClipParams> animation;
  MeshPlacement placement;
  MeshLook look;
  std::vector<MeshObjectParams> children;

  void describe(Fields& fields);
};

}  // namespace mode13
