#include "effects/mesh/world.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "effects/mesh/model_store.hpp"
#include "geometry/pose.hpp"

namespace mode13 {
namespace {

const Clip* find_clip(const Model& model, const ClipParams& params, Diagnostics& diagnostics) {
  const int* index = std::get_if<int>(&params.clip.value);
  const std::string* name = std::get_if<std::string>(&params.clip.value);
  std::vector<std::string_view> names;
  for (const Clip& clip : model.clips) {
    if (name != nullptr ? clip.name == *name : *index == &clip - model.clips.data()) return &clip;
    if (!clip.name.empty()) names.push_back(clip.name);
  }
  std::string fault = "the model has no animation";
  if (name != nullptr && !names.empty()) {
    fault = fmt::format("the model has no clip \"{}\"; {}", *name, suggest(*name, names));
  } else if (!model.clips.empty()) {
    fault = fmt::format("the model has no such clip; give a number from 0 to {}",
                        model.clips.size() - 1);
  }
  diagnostics.error(params.clip.place, fault);
  return nullptr;
}

}  // namespace

std::span<const glm::vec3> MeshPose::positions(const Mesh& mesh,
                                               std::vector<glm::vec3>& bent) const {
  if (!joints) return mesh.positions;
  bent.resize(mesh.positions.size());
  skin_vertices(mesh, *joints, 0, bent, {});
  return bent;
}

MeshWorld::MeshWorld(std::vector<MeshObjectParams> objects, const Stage& stage) {
  ModelStore store(objects, stage);
  for (MeshObjectParams& object : objects) add(std::move(object), -1, store, *stage.diagnostics);
  // Only now is the scene known to be within the limits, and worth the work.
  for (int i = static_cast<int>(objects_.size()); i-- > 0;) measure(i);
  SurfaceMaker maker;
  for (Object& object : objects_) {
    note_motions(object);
    if (object.model) add_surfaces(object, maker, *stage.diagnostics);
  }
}

void MeshWorld::add(MeshObjectParams params, int parent, ModelStore& store,
                    Diagnostics& diagnostics) {
  const auto index = static_cast<int>(objects_.size());
  Object& object = objects_.emplace_back();
  std::vector<MeshObjectParams> children = std::move(params.children);
  object.model = store.model_of(params);
  object.params = std::move(params);
  object.parent = parent;
  if (object.model) object.rest = node_matrices(*object.model);
  if (object.model && object.params.animation) {
    object.clip = find_clip(*object.model, *object.params.animation, diagnostics);
  }
  for (MeshObjectParams& child : children) {
    if (!object.model) child.look.inherit(object.params.look);
    add(std::move(child), index, store, diagnostics);
  }
  object.end = static_cast<int>(objects_.size());
}

/// An object's box holds its model at rest, and its children as they are at t = 0.
void MeshWorld::measure(int index) {
  Object& object = objects_[index];
  const MeshPlacement& placement = object.params.placement;
  if (!placement.fit && !std::holds_alternative<PivotWord>(placement.pivot)) return;
  glm::dvec3 low(raster::kEndless);
  glm::dvec3 high(-raster::kEndless);
  std::vector<glm::dmat4> matrices{glm::dmat4(1)};
  std::vector<glm::vec3> bent;
  for (int i = index; i < object.end; ++i) {
    const Object& inner = objects_[i];
    if (i > index) matrices.push_back(matrices[inner.parent - index] * inner.matrix_at(0));
    if (!inner.model) continue;
    std::vector<MeshPose> poses;
    inner.add_poses(matrices.back(), inner.rest, poses);
    const MeshPose* pose = poses.data();
    for (const ModelNode& node : inner.model->nodes) {
      for (const int mesh : node.meshes) {
        for (const glm::vec3& position : pose->positions(inner.model->meshes[mesh], bent)) {
          const glm::dvec3 point = pose->matrix * glm::dvec4(position, 1);
          low = glm::min(low, point);
          high = glm::max(high, point);
        }
        ++pose;
      }
    }
  }
  const double radius = glm::length(high - low) / 2;
  if (!(radius < raster::kEndless)) return;
  object.center = (low + high) / 2.0;
  if (!placement.fit) return;
  const double factor = radius > 0 ? 1 / radius : 1;
  object.fit = glm::dmat4(glm::dmat3(factor));
  object.fit[3] = glm::dvec4(object.center * -factor, 1);
  object.center = {0, 0, 0};
}

void MeshWorld::add_surfaces(const Object& object, SurfaceMaker& maker, Diagnostics& diagnostics) {
  const MeshObjectParams& params = object.params;
  const bool shown_once = params.shape == Shape::kCube || params.shape == Shape::kPlane;
  bool has_uvs = false;
  for (const ModelNode& node : object.model->nodes) {
    for (const int index : node.meshes) {
      const Mesh& mesh = object.model->meshes[index];
      has_uvs |= !mesh.uvs.empty();
      surfaces_.push_back(
          maker.make(object.model, mesh, params.look, shown_once ? Wrap::kClamp : Wrap::kRepeat));
    }
  }
  if (!has_uvs && params.look.texture && params.look.texture->size().area() > 1) {
    diagnostics.warn(params.place,
                     fmt::format("only the texture's first texel shows, since {}",
                                 params.file ? "the model has no texture coordinates"
                                             : R"(there are no "uvs" or "triangle_uvs")"));
  }
}

double MeshWorld::Object::clip_time(Fraction t) const {
  const ClipParams& animation = *params.animation;
  if (animation.time) return animation.time->at(t);
  const Fraction played = Fraction::nearest(animation.cycles) * t;
  // The clock's last moment is the end of the last play, not the start of another.
  const bool ended = t == 1 && played.fract() == 0;
  return (ended ? 1 : played.fract().value()) * clip->duration;
}

void MeshWorld::Object::add_poses(const glm::dmat4& matrix, std::span<const glm::dmat4> nodes,
                                  std::vector<MeshPose>& poses) const {
  std::vector<std::shared_ptr<const std::vector<glm::mat4>>> skins(model->skins.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const ModelNode& node = model->nodes[i];
    if (node.meshes.empty()) continue;
    if (node.skin && !skins[*node.skin]) {
      skins[*node.skin] = std::make_shared<const std::vector<glm::mat4>>(
          joint_matrices(model->skins[*node.skin], nodes));
    }
    const MeshPose pose =
        node.skin ? MeshPose{matrix, skins[*node.skin]} : MeshPose{matrix * nodes[i], nullptr};
    poses.insert(poses.end(), node.meshes.size(), pose);
  }
}

std::vector<MeshPose> MeshWorld::poses(Fraction t) const {
  std::vector<MeshPose> poses;
  poses.reserve(surfaces_.size());
  std::vector<glm::dmat4> matrices;
  matrices.reserve(objects_.size());
  for (const Object& object : objects_) {
    const glm::dmat4 own = object.matrix_at(t);
    matrices.push_back(object.parent < 0 ? own : matrices[object.parent] * own);
    if (object.clip != nullptr) {
      object.add_poses(matrices.back(),
                       node_matrices(*object.model, object.clip, object.clip_time(t)), poses);
    } else if (object.model) {
      object.add_poses(matrices.back(), object.rest, poses);
    }
  }
  return poses;
}

double MeshWorld::clip_seconds() const {
  double longest = 0;
  for (const Object& object : objects_) {
    const std::optional<ClipParams>& animation = object.params.animation;
    if (object.clip == nullptr || !animation || animation->time) continue;
    longest = std::max(longest, object.clip->duration * animation->cycles);
  }
  return longest;
}

void MeshWorld::note_motions(Object& object) {
  const auto note = [&](const auto& value) {
    for (const Curve& curve : value.curves) {
      if (curve.moves()) motions_.push_back(&curve);
    }
  };
  const std::size_t before = motions_.size();
  const MeshPlacement& placement = object.params.placement;
  note(placement.position);
  note(placement.rotation);
  note(placement.scale);
  if (const auto* pivot = std::get_if<Animated<Vec3>>(&placement.pivot)) note(*pivot);
  if (motions_.size() == before) object.fixed = object.matrix_at(0);
  const std::optional<ClipParams>& animation = object.params.animation;
  if (animation && animation->time) note(*animation->time);
}

}  // namespace mode13
