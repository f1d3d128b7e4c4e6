#pragma once

#include <map>
#include <tuple>

#include "effects/mesh/object_params.hpp"

namespace mode13 {

/// A mesh with all that its look needs worked out. Objects that need the same share one.
struct PreparedMesh {
  std::shared_ptr<const Mesh> mesh;
  std::vector<std::uint8_t> flags;  ///< For `raster::Part`.
  bool opaque_colors = true;
};

/// A model's mesh in an object's look.
struct MeshSurface {
  std::shared_ptr<const PreparedMesh> prepared;
  const MeshLook* look = nullptr;
  const Material* material = nullptr;
  MeshStyle style = MeshStyle::kSolid;
  raster::Shading shading = raster::Shading::kNone;
  bool cull_back = false;
  std::optional<Texture> texture;
  Wrap usual_wrap = Wrap::kRepeat;

  const Mesh& mesh() const { return *prepared->mesh; }

  /// The file's material with the object's keys over it. Its texture is still the file's.
  Material material_at(Fraction t) const;

  /// Appends what draws it. `placed` holds its matrix and joints.
  void add_parts(raster::Part placed, const Moment& moment, int samples,
                 std::vector<raster::Part>& parts) const;
};

/// Makes surfaces, doing the work for each mesh and each picture once.
class SurfaceMaker {
 public:
  /// `look` and `model` must outlive the surface.
  MeshSurface make(const std::shared_ptr<const Model>& model, const Mesh& mesh,
                   const MeshLook& look, Wrap usual_wrap);

 private:
  /// The mesh, the crease angle if it needs normals, and whether it needs its edges shared out.
  using Needs = std::tuple<const Mesh*, std::optional<double>, bool>;
  std::map<Needs, std::shared_ptr<const PreparedMesh>> meshes_;
  std::map<std::tuple<const Image*, Filter, Wrap, Wrap>, Texture> textures_;
};

}  // namespace mode13
