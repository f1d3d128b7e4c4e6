#pragma once

#include <glm/geometric.hpp>

#include "codec/model/byte_cursor.hpp"
#include "codec/model/model_output.hpp"
#include "codec/model/read_model.hpp"
#include "geometry/pose.hpp"
#include "support/checks.hpp"
#include "support/paths.hpp"

namespace mode13::test {

/// A folder to write model files in and read them from.
struct ModelFolder : TempDir {
  Inputs inputs;
  Diagnostics diagnostics;

  Model load(const std::string& name, std::string_view content) {
    return read_model(write(name, content), inputs, diagnostics);
  }
  std::string error(const std::string& name, std::string_view content) {
    return error_of([&] { load(name, content); });
  }
  std::string warnings() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) text += to_string(diagnostic) + '\n';
    return text;
  }
  Image write_picture(const std::string& name, int seed) const {
    Image image = noise_image({4, 2}, seed);
    write(name, png_bytes(image));
    return image;
  }
};

/// Three positions a triangle, in the model's space.
inline std::vector<glm::vec3> corners_of(const Model& model, const Clip* clip = nullptr,
                                         double seconds = 0) {
  std::vector<glm::vec3> corners;
  for (const Mesh& mesh : posed_meshes(model, node_matrices(model, clip, seconds))) {
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t vertex : triangle) corners.push_back(mesh.positions[vertex]);
    }
  }
  return corners;
}

inline bool same_points(std::span<const glm::vec3> a, const std::vector<glm::vec3>& b,
                        float within = 1e-5F) {
  return std::ranges::equal(a, b, [=](auto p, auto q) { return glm::distance(p, q) <= within; });
}

template <class... Values>
std::string packed(const Values&... values) {
  std::string bytes;
  (append_binary(bytes, values), ...);
  return bytes;
}

inline const std::vector<glm::vec3> kUnitTriangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

}  // namespace mode13::test
