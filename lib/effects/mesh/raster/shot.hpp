#pragma once

#include <glm/mat3x3.hpp>
#include <limits>
#include <optional>
#include <span>

#include "core/pixels.hpp"
#include "geometry/model.hpp"
#include "texture/texels.hpp"

// What the rasteriser is asked to draw. All of it is in camera space: x right, y up, and z toward
// the viewer. Lengths on the screen are in samples.
namespace mode13::raster {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

struct Lens {
  Size size;
  bool orthographic = false;
  glm::dvec2 scale{1};  ///< Samples to a unit of length; under perspective, at distance 1.
  double near = 0;
  double far = kEndless;

  /// Depth is linear on the screen, and greater when nearer.
  double depth_at(double distance) const { return orthographic ? -distance : 1 / distance; }
};

struct Light {
  glm::vec3 place;  ///< A position, or a unit vector toward the light.
  bool positional = false;
  glm::vec3 color;  ///< Times its intensity, with white at 1.
};

/// In the order of drawing. A mask is faces that only hide what is behind them.
enum class Primitive { kMask, kFaces, kEdges, kPoints };
enum class Shading { kNone, kFlat, kGouraud, kPhong, kToon };

constexpr bool needs_normals(Shading shading) { return shading >= Shading::kGouraud; }

/// Bits 0 to 2 of a triangle's flags each say that a neighbour draws the edge from that corner to
/// the next. This one says that its normals point to the side from which it winds clockwise.
inline constexpr std::uint8_t kNormalsOnBack = 8;

/// A mesh, placed and dressed for one moment.
struct Part {
  const Mesh* mesh = nullptr;
  std::span<const std::uint8_t> flags;  ///< Empty, or one for each triangle.
  std::span<const glm::mat4> joints;    ///< Empty unless the mesh bends.
  glm::dmat4 to_camera{1};

  Primitive primitive = Primitive::kFaces;
  int stroke_width = 1;
  bool cull_back = false;

  Shading shading = Shading::kNone;
  glm::vec4 color{1};
  std::shared_ptr<const Texels> texels;  ///< If there are any, the mesh has texture coordinates.
  bool affine = false;
  float specular = 0;
  float shininess = 1;
  int bands = 1;
  AlphaMode alpha = AlphaMode::kOpaque;
  float cutoff = 0;

  bool stroked() const { return primitive >= Primitive::kEdges; }
};

struct Outline {
  Pixel color = 0;
  int width = 1;
  float step = 0;  ///< The least jump in distance that is outlined, in heights of the view.
};

struct Shot {
  Lens lens;
  std::vector<Part> parts;
  std::vector<Light> lights;
  float ambient = 0;
  std::optional<Fog> fog;
  std::optional<Outline> outline;
  bool painter = false;
};

}  // namespace mode13::raster
