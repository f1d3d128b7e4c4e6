#include "effects/mesh/surface.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/normals.hpp"
#include "geometry/triple_index.hpp"

namespace mode13 {
namespace {

/// Given normals say which side of a face is its outside, whichever way it is wound.
std::vector<std::uint8_t> flag_normals_on_back(const Mesh& mesh) {
  std::vector<std::uint8_t> flags;
  flags.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    const glm::dvec3 front = glm::cross(glm::dvec3(mesh.positions[b] - mesh.positions[a]),
                                        glm::dvec3(mesh.positions[c] - mesh.positions[a]));
    const glm::dvec3 given = mesh.normals[a] + mesh.normals[b] + mesh.normals[c];
    flags.push_back(glm::dot(front, given) < 0 ? raster::kNormalsOnBack : 0);
  }
  return flags;
}

/// Leaves each edge to the first triangle that has it.
std::vector<std::uint8_t> flag_repeated_edges(const Mesh& mesh) {
  std::vector<std::uint8_t> flags;
  flags.reserve(mesh.triangles.size());
  TripleIndex edges(mesh.triangles.size() * 3 / 2);
  for (const Triangle& triangle : mesh.triangles) {
    std::uint8_t& repeated = flags.emplace_back();
    for (int k = 0; k < 3; ++k) {
      const auto [low, high] = std::minmax(triangle[k], triangle[(k + 1) % 3]);
      const std::size_t known = edges.keys().size();
      if (edges.number({low, high, 0}) < known) repeated |= 1 << k;
    }
  }
  return flags;
}

PreparedMesh prepare_mesh(std::shared_ptr<const Mesh> mesh, std::optional<double> crease_angle,
                          bool shares_edges) {
  PreparedMesh prepared;
  if (crease_angle) {
    Mesh smooth = *mesh;
    complete_normals(smooth, *crease_angle);
    if (!mesh->normals.empty()) prepared.flags = flag_normals_on_back(smooth);
    mesh = std::make_shared<const Mesh>(std::move(smooth));
  }
  if (shares_edges) prepared.flags = flag_repeated_edges(*mesh);
  prepared.opaque_colors =
      std::ranges::all_of(mesh->colors, [](Pixel c) { return c >= kAlphaMask; });
  prepared.mesh = std::move(mesh);
  return prepared;
}

glm::vec4 as_fractions(Color color) {
  return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

}  // namespace

Material MeshSurface::material_at(Fraction t) const {
  Material now = *material;
  if (look->color) now.color = look->color->at(t);
  if (look->specular) now.specular = static_cast<float>(look->specular->at(t));
  if (look->shininess) now.shininess = static_cast<float>(look->shininess->at(t));
  if (look->alpha) now.alpha = *look->alpha;
  now.cull_back = cull_back;
  now.unlit = shading == raster::Shading::kNone;
  return now;
}

void MeshSurface::add_parts(raster::Part placed, const Moment& moment, int samples,
                            std::vector<raster::Part>& parts) const {
  using raster::Primitive;
  raster::Part part = std::move(placed);
  part.mesh = &mesh();
  part.flags = prepared->flags;
  part.cull_back = cull_back;
  if (style == MeshStyle::kHiddenLine) parts.emplace_back(part).primitive = Primitive::kMask;
  if (style != MeshStyle::kSolid) {
    part.primitive = style == MeshStyle::kPoints ? Primitive::kPoints : Primitive::kEdges;
    const auto& width = style == MeshStyle::kPoints ? look->point_size : look->line_width;
    part.stroke_width =
        std::max(1, static_cast<int>(std::lround((width ? width->at(moment.t) : 1) * samples)));
  }

  const Material now = material_at(moment.t);
  part.shading = style == MeshStyle::kSolid ? shading : raster::Shading::kNone;
  part.color = as_fractions(now.color);
  part.affine = look->mapping == MeshMapping::kAffine;
  part.specular = now.specular;
  part.shininess = now.shininess;
  part.bands = look->bands.value_or(3);
  if (texture) part.texels = texture->at(moment, usual_wrap);
  if (part.texels && (part.texels->solid() || mesh().uvs.empty())) {
    part.color *= as_fractions(unpack(part.texels->level(0).at(0, 0)));
    part.texels = nullptr;
  }

  // What has no holes and lets nothing through takes the quicker way.
  const bool even = prepared->opaque_colors && (!part.texels || part.texels->opaque());
  const float enough = now.alpha == AlphaMode::kCutout ? now.cutoff : 1;
  part.alpha = even && part.color.a >= enough ? AlphaMode::kOpaque : now.alpha;
  part.cutoff = now.cutoff;
  parts.push_back(std::move(part));
}

MeshSurface SurfaceMaker::make(const std::shared_ptr<const Model>& model, const Mesh& mesh,
                               const MeshLook& look, Wrap usual_wrap) {
  using raster::Shading;
  const Material& material = model->materials[mesh.material];
  const Shading lit = mesh.normals.empty() ? Shading::kFlat : Shading::kPhong;
  MeshSurface surface{
      .look = &look,
      .material = &material,
      .style = mesh.triangles.empty() ? MeshStyle::kPoints : look.style.value_or(MeshStyle::kSolid),
      .shading = look.shading.value_or(material.unlit ? Shading::kNone : lit),
      .cull_back = look.cull ? look.cull == MeshCull::kBack : material.cull_back,
      .texture = look.texture,
      .usual_wrap = usual_wrap};
  if (!look.texture && material.texture) {
    const Sampling how = material.sampling;
    surface.texture = textures_
                          .try_emplace({material.texture.get(), how.filter, how.wrap_u, how.wrap_v},
                                       material.texture, how)
                          .first->second;
  }

  std::optional<double> crease_angle;
  if (surface.style == MeshStyle::kSolid && needs_normals(surface.shading)) {
    crease_angle = look.crease_angle.value_or(kDefaultCreaseAngle);
  }
  // Under culling, either face may be the only one left to draw an edge.
  const bool shares_edges = surface.style >= MeshStyle::kWireframe && !surface.cull_back;
  auto& prepared = meshes_[{&mesh, crease_angle, shares_edges}];
  if (!prepared) {
    prepared = std::make_shared<const PreparedMesh>(
        prepare_mesh({model, &mesh}, crease_angle, shares_edges));
  }
  surface.prepared = prepared;
  return surface;
}

}  // namespace mode13
