#include "effects/mesh/baked_model.hpp"

#include "effects/mesh/mesh_effect.hpp"
#include "geometry/pose.hpp"

namespace mode13 {
namespace {

Mesh baked_mesh(const MeshSurface& surface, const MeshPose& pose) {
  Mesh mesh = surface.mesh();
  // Normals would make it smooth when it is read back.
  if (surface.shading == raster::Shading::kFlat) mesh.normals.clear();
  if (pose.joints) skin_vertices(surface.mesh(), *pose.joints, 0, mesh.positions, mesh.normals);
  mesh.joints.clear();
  mesh.weights.clear();
  return transformed(std::move(mesh), pose.matrix);
}

}  // namespace

std::optional<Model> baked_model(const Effect& effect) {
  const auto* mesh_effect = dynamic_cast<const MeshEffect*>(&effect);
  if (mesh_effect == nullptr) return {};
  const std::vector<MeshSurface>& surfaces = mesh_effect->world().surfaces();
  const std::vector<MeshPose> poses = mesh_effect->world().poses(0);
  const Moment start(0);

  Model model;
  ModelNode& root = model.nodes.emplace_back();
  std::map<std::pair<const MeshLook*, const Material*>, int> materials;
  std::map<SharedTexels, SharedImage> pictures;
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const MeshSurface& surface = surfaces[i];
    const auto [entry, is_new] = materials.try_emplace({surface.look, surface.material},
                                                       static_cast<int>(model.materials.size()));
    if (is_new) model.materials.push_back(surface.material_at(0));
    if (is_new && surface.look->texture) {
      const SharedTexels texels = surface.look->texture->at(start, surface.usual_wrap);
      SharedImage& picture = pictures[texels];
      if (!picture) picture = std::make_shared<const Image>(texels->level(0));
      model.materials.back().texture = picture;
      model.materials.back().sampling = texels->sampling();
    }
    root.meshes.push_back(static_cast<int>(i));
    model.meshes.emplace_back(baked_mesh(surface, poses[i])).material = entry->second;
  }
  if (model.materials.empty()) model.materials.emplace_back();
  return model;
}

}  // namespace mode13
