#pragma once

#include <map>

#include "effects/mesh/object_params.hpp"

namespace mode13 {

/// Each mesh of each object counts as one.
inline constexpr std::size_t kMaxMeshInstances = 200'000;

/// Gives objects their models, loading each file and making each shape once.
class ModelStore {
 public:
  /// Throws if the shapes of `objects` alone would pass the limits, before any is made.
  ModelStore(std::span<const MeshObjectParams> objects, const Stage& stage);

  /// Null for a group, or for a file with a fault, which is reported. Takes an inline mesh out of
  /// `object`. Throws once the objects so far pass the limits.
  std::shared_ptr<const Model> model_of(MeshObjectParams& object);

 private:
  std::shared_ptr<const Model> find(MeshObjectParams& object);
  void count(const Model& model, const Place& place);

  const Stage& stage_;
  std::map<std::filesystem::path, std::shared_ptr<const Model>> files_;
  std::map<std::pair<Shape, int>, std::shared_ptr<const Model>> shapes_;
  std::size_t triangles_ = 0;
  std::size_t vertices_ = 0;
  std::size_t instances_ = 0;
};

}  // namespace mode13
