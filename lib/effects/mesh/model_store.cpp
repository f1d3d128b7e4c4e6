#include "effects/mesh/model_store.hpp"

#include <fmt/format.h>

#include "codec/model/read_model.hpp"

namespace mode13 {
namespace {

std::shared_ptr<const Model> model_holding(Mesh mesh) {
  auto model = std::make_shared<Model>();
  model->materials.emplace_back();
  model->meshes.push_back(std::move(mesh));
  model->nodes.emplace_back().meshes = {0};
  return model;
}

void check_total(const Place& place, std::size_t total, std::size_t limit, std::string_view what) {
  if (total <= limit) return;
  throw Error(place, fmt::format("with this object the scene has too many {}; the limit is {}",
                                 what, limit));
}

/// Adds no more than the shapes will have. Only three of them can have many.
void count_shape_triangles(std::span<const MeshObjectParams> objects, std::size_t& total) {
  for (const MeshObjectParams& object : objects) {
    const std::size_t ball = object.segments * (object.segments - 3);
    if (object.shape == Shape::kSphere || object.shape == Shape::kTorus) total += ball;
    if (object.shape == Shape::kKnot) total += 4 * ball;
    check_total(object.place, total, kMaxTriangles, "triangles");
    count_shape_triangles(object.children, total);
  }
}

}  // namespace

ModelStore::ModelStore(std::span<const MeshObjectParams> objects, const Stage& stage)
    : stage_(stage) {
  std::size_t triangles = 0;
  count_shape_triangles(objects, triangles);
}

std::shared_ptr<const Model> ModelStore::model_of(MeshObjectParams& object) {
  std::shared_ptr<const Model> model = find(object);
  if (model) count(*model, object.place);
  return model;
}

std::shared_ptr<const Model> ModelStore::find(MeshObjectParams& object) {
  if (object.inline_mesh) return model_holding(std::move(*object.inline_mesh));
  if (object.shape) {
    auto& shape = shapes_[{*object.shape, object.segments}];
    if (!shape) shape = model_holding(make_shape(*object.shape, object.segments));
    return shape;
  }
  if (!object.file) return nullptr;
  const auto [entry, is_new] = files_.try_emplace(object.file->path);
  std::shared_ptr<const Model>& model = entry->second;
  if (is_new) {
    stage_.diagnostics->attempt(object.file->place, [&] {
      model = std::make_shared<const Model>(
          read_model(object.file->path, *stage_.inputs, *stage_.diagnostics));
    });
  }
  return model;
}

void ModelStore::count(const Model& model, const Place& place) {
  for (const ModelNode& node : model.nodes) {
    instances_ += std::max<std::size_t>(node.meshes.size(), 1);
    for (const int mesh : node.meshes) {
      triangles_ += model.meshes[mesh].triangles.size();
      vertices_ += model.meshes[mesh].positions.size();
    }
  }
  check_total(place, triangles_, kMaxTriangles, "triangles");
  check_total(place, vertices_, 3 * kMaxTriangles, "vertices");
  check_total(place, instances_, kMaxMeshInstances, "meshes and nodes");
}

}  // namespace mode13
