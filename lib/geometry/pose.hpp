#pragma once

#include <glm/mat3x3.hpp>
#include <span>
#include <vector>

#include "geometry/model.hpp"

namespace mode13 {

/// A track's value, held before its first key and after its last.
glm::dvec4 sample_track(const Track& track, double seconds);

/// For each node, the matrix from its space to the model's. With no clip, the model is at rest.
std::vector<glm::dmat4> node_matrices(const Model& model, const Clip* clip = nullptr,
                                      double seconds = 0);

/// For each joint, the matrix from a skinned mesh's space to the model's. They take the place of
/// the matrix of the node that holds the mesh.
std::vector<glm::mat4> joint_matrices(const Skin& skin, std::span<const glm::dmat4> nodes);

/// Carries normals as `matrix` carries a surface, keeping them outside under a mirror. It changes
/// their length, and exists even for a matrix that flattens.
glm::dmat3 normal_matrix(const glm::dmat4& matrix);

/// Bends the vertices from `first` on, as many as `positions` holds. `normals` is as long, and
/// gets unit vectors, or is empty.
void skin_vertices(const Mesh& mesh, std::span<const glm::mat4> joints, std::size_t first,
                   std::span<glm::vec3> positions, std::span<glm::vec3> normals);

/// `mesh` moved by `matrix`. Under a mirror its triangles are rewound, to keep facing outward.
Mesh transformed(Mesh mesh, const glm::dmat4& matrix);

/// Every mesh that a node holds, in the model's space, given `node_matrices`.
std::vector<Mesh> posed_meshes(const Model& model, std::span<const glm::dmat4> nodes);

}  // namespace mode13
