#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codec/model/formats.hpp"
#include "codec/model/gltf/constants.hpp"
#include "codec/model/gltf/motion.hpp"
#include "codec/model/gltf/primitive.hpp"
#include "geometry/quaternion.hpp"

namespace mode13 {
namespace gltf {
namespace {

ModelNode read_transform(const Entry& entry) {
  ModelNode node{.translation = entry["translation"].vector_or(3, glm::dvec4(0)),
                 .rotation = entry["rotation"].vector_or(4, kNoRotation),
                 .scale = entry["scale"].vector_or(3, glm::dvec4(1))};
  const Entry matrix = entry["matrix"];
  for (int i = 0; matrix && i < 16; ++i) node.matrix[i / 4][i % 4] = matrix.at(i).number();
  return node;
}

bool has_faces(const Entry& primitive) {
  return primitive["mode"].whole_or(kTriangles) >= kTriangles;
}

class Reader {
 public:
  explicit Reader(ModelFile& file)
      : document_(file), accessors_(document_), materials_(document_) {}

  Model read() {
    read_hierarchy();
    model_.skins = read_skins(document_, accessors_, node_of_);
    const std::vector<Instance> instances = find_instances();
    choose_primitives(instances);
    for (const Instance& instance : instances) show(instance);
    model_.clips = read_clips(document_, accessors_, node_of_);
    model_.materials = materials_.finish();
    return std::move(model_);
  }

 private:
  struct Instance {
    int node;
    std::size_t mesh;
    Entry entry;  ///< Of the node.
  };
  struct Group {
    std::vector<Entry> primitives;
    std::size_t triangles = 0;
    std::vector<int> meshes;
    int joints_needed = 0;
  };

  /// Takes every node, parents first: one outside the scene may still be a joint.
  void read_hierarchy() {
    const Entry nodes = document_["nodes"];
    std::vector<int> parent_of(nodes.size(), -1);
    for (int i = 0; i < std::ssize(parent_of); ++i) {
      for (const Entry& child : nodes.at(i)["children"].items()) {
        int& parent = parent_of[child.index_into(nodes)];
        if (parent >= 0) child.fail("this node has a parent already");
        parent = i;
      }
    }
    for (std::size_t i = 0; i < parent_of.size(); ++i) {
      if (parent_of[i] < 0) order_.push_back(i);
    }
    node_of_.resize(nodes.size(), -1);
    for (int i = 0; i < std::ssize(order_); ++i) {
      const Entry entry = nodes.at(order_[i]);
      const int parent = parent_of[order_[i]];
      node_of_[order_[i]] = i;
      model_.nodes.emplace_back(read_transform(entry)).parent = parent < 0 ? -1 : node_of_[parent];
      for (const Entry& child : entry["children"].items()) order_.push_back(child.whole());
    }
    const auto unreached = std::ranges::find(node_of_, -1);
    if (unreached != node_of_.end()) {
      nodes.at(unreached - node_of_.begin()).fail("it or a node above it is its own ancestor");
    }
  }

  /// The meshes of the default scene, or all if there is none.
  std::vector<Instance> find_instances() {
    const Entry nodes = document_["nodes"];
    const Entry chosen = document_["scene"];
    const Entry scene = chosen ? document_.follow(chosen, "scenes") : document_["scenes"].at(0);
    std::vector<bool> shown(order_.size(), scene["nodes"].size() == 0);
    for (const Entry& root : scene["nodes"].items()) shown[node_of_[root.index_into(nodes)]] = true;
    std::vector<Instance> instances;
    for (int i = 0; i < std::ssize(order_); ++i) {
      const int parent = model_.nodes[i].parent;
      if (parent >= 0 && shown[parent]) shown[i] = true;
      const Entry entry = nodes.at(order_[i]);
      if (!shown[i] || !entry["mesh"]) continue;
      instances.push_back({i, entry["mesh"].index_into(document_["meshes"]), entry});
      if (const Entry copies = entry["extensions"]["EXT_mesh_gpu_instancing"]) {
        copies.fail("is not read; export the model again without it");
      }
    }
    for (std::size_t i = 0; nodes.size() == 0 && i < document_["meshes"].size(); ++i) {
      model_.nodes.emplace_back();
      instances.push_back({static_cast<int>(i), i, nodes.at(i)});
    }
    return instances;
  }

  /// Lines and points count only in a model with no faces. The limit is checked before any is read.
  void choose_primitives(std::span<const Instance> instances) {
    bool any_faces = false;
    for (const Instance& instance : instances) {
      const auto [group, is_new] = groups_.try_emplace(instance.mesh);
      if (!is_new) continue;
      group->second.primitives = document_["meshes"].at(instance.mesh)["primitives"].items();
      any_faces |= std::ranges::any_of(group->second.primitives, has_faces);
    }
    for (auto& [index, group] : groups_) {
      std::erase_if(group.primitives, [&](const Entry& primitive) {
        return (any_faces && !has_faces(primitive)) || !primitive["attributes"]["POSITION"] ||
               count_triangles(primitive, accessors_) == 0;
      });
      for (const Entry& entry : group.primitives)
        group.triangles += count_triangles(entry, accessors_);
    }
    std::size_t total = 0;
    for (const Instance& instance : instances) {
      total += groups_[instance.mesh].triangles;
      check_model_limit(instance.entry.place(), total, kMaxTriangles, "triangles");
    }
  }

  const Group& read_group(std::size_t index) {
    Group& group = groups_[index];
    const Entry morph_weights = document_["meshes"].at(index)["weights"];
    for (const Entry& primitive : std::exchange(group.primitives, {})) {
      group.meshes.push_back(static_cast<int>(model_.meshes.size()));
      model_.meshes.push_back(read_primitive(primitive, morph_weights, accessors_, materials_));
      for (const glm::ivec4& four : model_.meshes.back().joints) {
        group.joints_needed =
            std::max(group.joints_needed, 1 + std::max({four.x, four.y, four.z, four.w}));
      }
    }
    return group;
  }

  void show(const Instance& instance) {
    const Group& group = read_group(instance.mesh);
    const Entry skin = instance.entry["skin"];
    if (!skin || group.joints_needed == 0) {
      model_.nodes[instance.node].meshes = group.meshes;
      return;
    }
    const auto index = static_cast<int>(skin.index_into(document_["skins"]));
    if (group.joints_needed > std::ssize(model_.skins[index].joints)) {
      skin.fail(fmt::format("the mesh uses joint {}, but the skin has {}, numbered from 0",
                            group.joints_needed - 1, model_.skins[index].joints.size()));
    }
    ModelNode bending{.parent = instance.node, .skin = index};
    for (const int mesh : group.meshes) {
      (model_.meshes[mesh].joints.empty() ? model_.nodes[instance.node] : bending)
          .meshes.push_back(mesh);
    }
    model_.nodes.push_back(std::move(bending));
  }

  Document document_;
  Accessors accessors_;
  Materials materials_;
  Model model_;
  std::vector<std::size_t> order_;  ///< The file's node for each of the model's.
  std::vector<int> node_of_;
  std::map<std::size_t, Group> groups_;  ///< For each of the file's meshes that is shown.
};

}  // namespace
}  // namespace gltf

Model read_gltf(ModelFile& file) { return gltf::Reader(file).read(); }

}  // namespace mode13
