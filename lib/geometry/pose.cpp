#include "geometry/pose.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/quaternion.hpp"

namespace mode13 {
namespace {

glm::dvec4 hermite_between_keys(const Track& track, std::size_t key, double s) {
  const double span = track.times[key + 1] - track.times[key];
  const glm::dvec4* at = &track.values[3 * key + 1];  // Value, tangent out, tangent in, value.
  const double rest = 1 - s;
  return at[0] * (rest * rest * (1 + 2 * s)) + at[1] * (span * s * rest * rest) -
         at[2] * (span * s * s * rest) + at[3] * (s * s * (3 - 2 * s));
}

glm::vec3 turn_normal(const glm::dmat3& matrix, glm::vec3 normal) {
  const glm::dvec3 turned = matrix * glm::dvec3(normal);
  const double length = glm::length(turned);
  return length > 0 ? glm::vec3(turned * (1 / length)) : normal;
}

bool is_mirror(const glm::dmat3& matrix) {
  return glm::dot(matrix[0], glm::cross(matrix[1], matrix[2])) < 0;
}

Mesh skinned(const Mesh& mesh, std::span<const glm::mat4> joints) {
  Mesh bent = mesh;
  skin_vertices(mesh, joints, 0, bent.positions, bent.normals);
  return bent;
}

}  // namespace

glm::dvec4 sample_track(const Track& track, double seconds) {
  const bool cubic = track.interpolation == Track::Interpolation::kCubic;
  const auto value = [&](std::size_t key) { return track.values[cubic ? 3 * key + 1 : key]; };
  const std::size_t next = std::ranges::upper_bound(track.times, seconds) - track.times.begin();
  if (next == 0) return value(0);
  const std::size_t key = next - 1;
  if (next == track.times.size() || track.interpolation == Track::Interpolation::kStep) {
    return value(key);
  }
  const double share = (seconds - track.times[key]) / (track.times[next] - track.times[key]);
  if (cubic) return hermite_between_keys(track, key, share);
  if (track.property == Track::Property::kRotation) return slerp(value(key), value(next), share);
  return value(key) + (value(next) - value(key)) * share;
}

std::vector<glm::dmat4> node_matrices(const Model& model, const Clip* clip, double seconds) {
  std::vector<std::array<glm::dvec4, 3>> properties;  // In the order of `Track::Property`.
  properties.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    properties.push_back(
        {glm::dvec4(node.translation, 0), node.rotation, glm::dvec4(node.scale, 0)});
  }
  if (clip != nullptr) {
    for (const Track& track : clip->tracks) {
      properties[track.node][static_cast<int>(track.property)] = sample_track(track, seconds);
    }
  }
  std::vector<glm::dmat4> matrices;
  matrices.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    const auto& [translation, rotation, scale] = properties[matrices.size()];
    const glm::dmat4 local =
        node.matrix * compose_transform(glm::dvec3(translation), rotation, glm::dvec3(scale));
    matrices.push_back(node.parent < 0 ? local : matrices[node.parent] * local);
  }
  return matrices;
}

std::vector<glm::mat4> joint_matrices(const Skin& skin, std::span<const glm::dmat4> nodes) {
  std::vector<glm::mat4> matrices;
  matrices.reserve(skin.joints.size());
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    matrices.emplace_back(nodes[skin.joints[i]] * skin.inverse_binds[i]);
  }
  return matrices;
}

glm::dmat3 normal_matrix(const glm::dmat4& matrix) {
  const glm::dmat3 m(matrix);
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]),
                             glm::cross(m[0], m[1]));
  return is_mirror(m) ? -cofactors : cofactors;
}

void skin_vertices(const Mesh& mesh, std::span<const glm::mat4> joints, std::size_t first,
                   std::span<glm::vec3> positions, std::span<glm::vec3> normals) {
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const glm::ivec4 joint = mesh.joints[first + i];
    const glm::vec4 weight = mesh.weights[first + i];
    glm::mat4 blend = joints[joint[0]] * weight[0];
    for (int k = 1; k < 4; ++k) {
      if (weight[k] != 0) blend += joints[joint[k]] * weight[k];
    }
    positions[i] = glm::vec3(blend * glm::vec4(mesh.positions[first + i], 1));
    if (!normals.empty()) normals[i] = turn_normal(normal_matrix(blend), mesh.normals[first + i]);
  }
}

Mesh transformed(Mesh mesh, const glm::dmat4& matrix) {
  for (glm::vec3& position : mesh.positions) position = matrix * glm::dvec4(position, 1);
  const glm::dmat3 turn = normal_matrix(matrix);
  for (glm::vec3& normal : mesh.normals) normal = turn_normal(turn, normal);
  if (is_mirror(glm::dmat3(matrix))) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return mesh;
}

std::vector<Mesh> posed_meshes(const Model& model, std::span<const glm::dmat4> nodes) {
  std::vector<Mesh> meshes;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    std::vector<glm::mat4> joints;
    if (node.skin) joints = joint_matrices(model.skins[*node.skin], nodes);
    for (const int index : node.meshes) {
      const Mesh& mesh = model.meshes[index];
      const bool bends = !joints.empty() && !mesh.joints.empty();
      Mesh& posed =
          meshes.emplace_back(bends ? skinned(mesh, joints) : transformed(mesh, nodes[i]));
      posed.joints.clear();
      posed.weights.clear();
    }
  }
  return meshes;
}

}  // namespace mode13
