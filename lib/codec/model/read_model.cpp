#include "codec/model/read_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "codec/model/formats.hpp"
#include "geometry/pose.hpp"

namespace mode13 {
namespace {

/// A mesh counts once for each node that shows it.
void check_instances(const ModelFile& file, const Model& model) {
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (const ModelNode& node : model.nodes) {
    for (const int mesh : node.meshes) {
      triangles += model.meshes[mesh].triangles.size();
      vertices += model.meshes[mesh].positions.size();
    }
  }
  check_model_limit(file.place(), triangles, kMaxTriangles, "triangles");
  check_model_limit(file.place(), vertices, kMaxVertices, "vertices");
  if (vertices == 0) file.fail("holds nothing to draw");
}

/// Finite numbers may still multiply to infinity.
void check_products(const ModelFile& file, const Model& model) {
  const auto check = [&](const auto& vector) {
    for (int i = 0; i < vector.length(); ++i) {
      if (!(std::abs(vector[i]) <= std::numeric_limits<float>::max())) {
        file.fail("its transforms make numbers too large to hold");
      }
    }
  };
  for (const glm::dmat4& matrix : node_matrices(model)) {
    for (int column = 0; column < 4; ++column) check(matrix[column]);
  }
  for (const Mesh& mesh : model.meshes) {
    std::ranges::for_each(mesh.positions, check);
    std::ranges::for_each(mesh.normals, check);
    std::ranges::for_each(mesh.uvs, check);
  }
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) { return find_model_format(path) != nullptr; }

Model read_model(ModelFile& file) {
  if (file.bytes().empty()) file.fail("is empty");
  Model model = model_format(file.path()).read(file);
  check_instances(file, model);
  check_products(file, model);
  return model;
}

Model read_model(const std::filesystem::path& path, Inputs& inputs, Diagnostics& diagnostics) {
  model_format(path);  // Refuses another kind of file without reading it.
  ModelFile file(path, inputs.read(path), inputs, diagnostics);
  return read_model(file);
}

}  // namespace mode13
