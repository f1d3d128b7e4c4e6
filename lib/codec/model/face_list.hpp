#pragma once

#include <span>
#include <vector>

#include "codec/model/model_file.hpp"
#include "geometry/model.hpp"

namespace mode13 {

/// Gathers faces of any size, which may come before their vertices do, and makes meshes of them.
class FaceList {
 public:
  explicit FaceList(Place place) : place_(std::move(place)) {}

  /// Fewer than three corners make a line or a point: a triangle with no area, which is kept only
  /// if the model has nothing else.
  void add(std::span<const std::uint32_t> corners, int material = 0, std::uint32_t groups = 0);

  bool empty() const { return triangles_.empty() && strokes_.empty(); }

  /// A mesh for each material in use. Smoothing groups are left out unless some face has one.
  std::vector<Mesh> finish(Mesh vertices);

 private:
  struct Polygon {
    std::uint32_t first_triangle;
    std::uint32_t corner_count;
  };

  void cut_polygons(std::span<const glm::vec3> positions);

  Place place_;
  std::vector<Triangle> triangles_;  ///< Until `finish`, a polygon is held as a fan.
  std::vector<int> materials_;
  std::vector<std::uint32_t> groups_;
  std::vector<Polygon> polygons_;
  std::vector<Triangle> strokes_;
};

/// A mesh for each material in use, given each triangle's, with only the vertices that it needs.
std::vector<Mesh> split_by_material(Mesh mesh, std::span<const int> materials);

/// A model whose one node holds every mesh.
Model single_node_model(std::vector<Mesh> meshes, std::vector<Material> materials);

}  // namespace mode13
