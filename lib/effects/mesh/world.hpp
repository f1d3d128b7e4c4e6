#pragma once

#include <deque>

#include "effects/mesh/surface.hpp"

namespace mode13 {

class ModelStore;

/// Where a mesh is at one moment.
struct MeshPose {
  glm::dmat4 matrix;  ///< To the world: from the mesh, or from what its joints make of it.
  std::shared_ptr<const std::vector<glm::mat4>> joints;  ///< Null unless it bends.

  /// The mesh's positions as the joints leave them, in `bent` if need be.
  std::span<const glm::vec3> positions(const Mesh& mesh, std::vector<glm::vec3>& bent) const;
};

/// The objects of a mesh scene, flattened into a list of surfaces that can be posed.
class MeshWorld {
 public:
  /// Reports faults to `stage.diagnostics`.
  MeshWorld(std::vector<MeshObjectParams> objects, const Stage& stage);
  MeshWorld(const MeshWorld&) = delete;
  MeshWorld& operator=(const MeshWorld&) = delete;

  const std::vector<MeshSurface>& surfaces() const { return surfaces_; }

  /// One for each surface.
  std::vector<MeshPose> poses(Fraction t) const;

  /// The longest that a clip plays for, in seconds; 0 if none does.
  double clip_seconds() const;

  /// The curves that move something, apart from clips that play by themselves.
  const std::vector<const Curve*>& motions() const { return motions_; }

 private:
  /// Objects are in depth-first order, so what is inside one follows it.
  struct Object {
    MeshObjectParams params;
    int parent = -1;
    int end = 0;  ///< The first object that is not inside this one.
    std::shared_ptr<const Model> model;
    std::vector<glm::dmat4> rest;  ///< The matrices of the model's nodes.
    const Clip* clip = nullptr;
    glm::dmat4 fit{1};
    glm::dvec3 center{0};
    std::optional<glm::dmat4> fixed;  ///< Its matrix, if that never changes.

    glm::dmat4 matrix_at(Fraction t) const {
      return fixed ? *fixed : params.placement.at(t, center) * fit;
    }
    double clip_time(Fraction t) const;
    void add_poses(const glm::dmat4& matrix, std::span<const glm::dmat4> nodes,
                   std::vector<MeshPose>& poses) const;
  };

  void add(MeshObjectParams params, int parent, ModelStore& store, Diagnostics& diagnostics);
  void measure(int index);
  void note_motions(Object& object);
  void add_surfaces(const Object& object, SurfaceMaker& maker, Diagnostics& diagnostics);

  std::deque<Object> objects_;
  std::vector<MeshSurface> surfaces_;
  std::vector<const Curve*> motions_;
};

}  // namespace mode13
