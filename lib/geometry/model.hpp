#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sampling.hpp"
#include "mode13/image.hpp"

namespace mode13 {

enum class AlphaMode { kCutout, kBlend, kOpaque };

struct Material {
  std::string name;
  Color color = kWhite;
  std::shared_ptr<const Image> texture;
  Sampling sampling;
  float specular = 0;
  float shininess = 32;
  AlphaMode alpha = AlphaMode::kCutout;
  float cutoff = 0.5F;
  bool cull_back = false;
  bool unlit = false;
};

using Triangle = std::array<std::uint32_t, 3>;

/// Triangles of one material. Indices are in range and numbers are finite.
/// Every other array is empty or has one entry for each position, unless it says otherwise.
struct Mesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;  ///< (0, 0) is the top left.
  std::vector<Pixel> colors;
  std::vector<glm::ivec4> joints;  ///< Into the node's `Skin`.
  std::vector<glm::vec4> weights;
  std::vector<Triangle> triangles;
  /// Empty, or a bit set for each triangle: neighbours are smoothed only if theirs overlap.
  std::vector<std::uint32_t> smoothing_groups;
  int material = 0;
};

struct Skin {
  std::vector<int> joints;  ///< Nodes.
  std::vector<glm::dmat4> inverse_binds;
};

struct ModelNode {
  int parent = -1;  ///< Parents come before their children.
  /// The node's transform is matrix x translation x rotation x scale; clips drive the last three.
  glm::dmat4 matrix{1};
  glm::dvec3 translation{0};
  glm::dvec4 rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
  glm::dvec3 scale{1};
  std::vector<int> meshes;
  std::optional<int> skin;
};

struct Track {
  enum class Property { kTranslation, kRotation, kScale };
  enum class Interpolation { kLinear, kStep, kCubic };

  int node = 0;
  Property property = Property::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<double> times;       ///< Seconds, rising.
  std::vector<glm::dvec4> values;  ///< With `kCubic`, three a time: tangent in, value, tangent out.
};

struct Clip {
  std::string name;
  double duration = 0;
  std::vector<Track> tracks;
};

/// What a model file holds: right-handed, y up. There is always a material and a node.
struct Model {
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<ModelNode> nodes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
};

}  // namespace mode13
