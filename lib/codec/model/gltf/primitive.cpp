#include "codec/model/gltf/primitive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "codec/model/channels.hpp"
#include "codec/model/gltf/constants.hpp"
#include "core/parallel.hpp"
#include "geometry/triple_index.hpp"

namespace mode13::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr int kAttributeGrain = 16384;

const Accessor& positions_of(const Entry& primitive, Accessors& accessors) {
  return accessors.get(primitive["attributes"]["POSITION"], 3, 3);
}

std::size_t count_indices(const Entry& primitive, Accessors& accessors) {
  const Entry listed = primitive["indices"];
  return (listed ? accessors.get(listed, 1, 1) : positions_of(primitive, accessors)).count();
}

Indices read_indices(const Entry& primitive, Accessors& accessors) {
  const std::size_t vertex_count = positions_of(primitive, accessors).count();
  Indices indices(count_indices(primitive, accessors));
  std::iota(indices.begin(), indices.end(), 0);
  const Entry listed = primitive["indices"];
  if (!listed) return indices;
  const Accessor& accessor = accessors.get(listed, 1, 1);
  for (std::uint32_t& index : indices) {
    const double value = accessor.at(index).x;
    if (value < 0 || value >= vertex_count) {
      listed.fail(fmt::format("vertex index {} is out of range: there are {}, numbered from 0",
                              value, vertex_count));
    }
    index = static_cast<std::uint32_t>(value);
  }
  return indices;
}

/// Renumbers `indices` to count only the vertices in use, and returns those. Many primitives may
/// share one large array of vertices.
Indices keep_used_vertices(Indices& indices, std::size_t vertex_count) {
  Indices used;
  if (vertex_count <= indices.size()) {
    Indices renumbered(vertex_count, 0);
    for (const std::uint32_t index : indices) renumbered[index] = 1;
    for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
      if (renumbered[vertex] == 0) continue;
      renumbered[vertex] = static_cast<std::uint32_t>(used.size());
      used.push_back(vertex);
    }
    for (std::uint32_t& index : indices) index = renumbered[index];
  } else {
    TripleIndex numbers(indices.size());
    for (std::uint32_t& index : indices) index = numbers.number({index, 0, 0});
    for (const TripleIndex::Key& key : numbers.keys()) used.push_back(key[0]);
  }
  return used;
}

std::size_t count_pieces(const Entry& mode, std::size_t indices) {
  switch (mode.whole_or(kTriangles)) {
    case kPoints:
    case kLineLoop: return indices;
    case kLines: return indices / 2;
    case kLineStrip: return std::max<std::size_t>(indices, 1) - 1;
    case kTriangles: return indices / 3;
    case kTriangleStrip:
    case kTriangleFan: return std::max<std::size_t>(indices, 2) - 2;
    default: mode.fail("expected 0 to 6");
  }
}

std::vector<Triangle> assemble(const Entry& mode, const Indices& at) {
  const std::size_t kind = mode.whole_or(kTriangles);
  if (kind == kTriangles && at.size() % 3 != 0) {
    mode.fail(fmt::format("{} corners do not make whole triangles", at.size()));
  }
  std::vector<Triangle> triangles(kind == kPoints ? 0 : count_pieces(mode, at.size()));
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const std::uint32_t next = at[i + 1 == at.size() ? 0 : i + 1];
    switch (kind) {
      case kTriangles: triangles[i] = {at[3 * i], at[3 * i + 1], at[3 * i + 2]}; break;
      case kTriangleStrip: triangles[i] = {at[i], at[i + 1 + i % 2], at[i + 2 - i % 2]}; break;
      case kTriangleFan: triangles[i] = {at[0], next, at[i + 2]}; break;
      case kLines: triangles[i] = {at[2 * i], at[2 * i + 1], at[2 * i + 1]}; break;
      default: triangles[i] = {at[i], next, next};
    }
  }
  return triangles;
}

/// Reads attributes at the vertices that a primitive uses.
struct AttributeReader {
  Accessors& accessors;
  std::size_t vertex_count;
  Indices used;

  /// Calls `store(values[i], attribute)` for each vertex, unless `index` is absent.
  template <class T, class Store>
  void read(const Entry& index, int least, int most, std::vector<T>& values, const Store& store) {
    if (!index) return;
    const Accessor& accessor = accessors.get(index, least, most);
    if (accessor.count() < vertex_count) {
      index.fail(fmt::format("has {} elements for {} vertices", accessor.count(), vertex_count));
    }
    values.resize(used.size(), T{});
    parallel_ranges(static_cast<int>(used.size()), kAttributeGrain, [&](int begin, int end) {
      for (int i = begin; i < end; ++i) store(values[i], accessor.at(used[i]));
    });
  }

  void add_shape(const Entry& attributes, double weight, Mesh& mesh) {
    const auto add = [weight](glm::vec3& sum, glm::dvec4 value) {
      sum += glm::vec3(value * weight);
    };
    read(attributes["POSITION"], 3, 3, mesh.positions, add);
    read(attributes["NORMAL"], 3, 3, mesh.normals, add);
  }

  /// Keeps the four heaviest joints of each vertex.
  void read_influences(const Entry& attributes, Mesh& mesh) {
    for (int set = 0;; ++set) {
      const Entry joints_index = attributes.member(fmt::format("JOINTS_{}", set));
      const Entry weights_index = attributes.member(fmt::format("WEIGHTS_{}", set));
      if (!joints_index || !weights_index) break;
      std::vector<glm::ivec4> joints;
      std::vector<glm::vec4> weights;
      read(joints_index, 4, 4, joints, [](glm::ivec4& four, glm::dvec4 value) {
        for (int k = 0; k < 4; ++k) four[k] = static_cast<int>(std::clamp(value[k], 0.0, 1e9));
      });
      read(weights_index, 4, 4, weights, [](glm::vec4& four, glm::dvec4 value) { four = value; });
      mesh.joints.resize(used.size(), glm::ivec4(0));
      mesh.weights.resize(used.size(), glm::vec4(0));
      for (std::size_t i = 0; i < 4 * used.size(); ++i) {
        offer(joints[i / 4][i % 4], weights[i / 4][i % 4], mesh.joints[i / 4], mesh.weights[i / 4]);
      }
    }
    for (glm::vec4& weights : mesh.weights) {
      const double sum = 0.0 + weights.x + weights.y + weights.z + weights.w;
      weights = sum > 0 ? glm::dvec4(weights) / sum : glm::dvec4(1, 0, 0, 0);
    }
  }

  static void offer(int joint, float weight, glm::ivec4& joints, glm::vec4& weights) {
    int lightest = 0;
    for (int k = 1; k < 4; ++k) lightest = weights[k] < weights[lightest] ? k : lightest;
    if (weight <= weights[lightest]) return;
    joints[lightest] = joint;
    weights[lightest] = weight;
  }
};

}  // namespace

std::size_t count_triangles(const Entry& primitive, Accessors& accessors) {
  return count_pieces(primitive["mode"], count_indices(primitive, accessors));
}

Mesh read_primitive(const Entry& primitive, const Entry& morph_weights, Accessors& accessors,
                    Materials& materials) {
  const Materials::Binding& binding = materials.bind(primitive["material"]);
  const std::size_t vertex_count = positions_of(primitive, accessors).count();
  Indices indices = read_indices(primitive, accessors);
  AttributeReader reader{accessors, vertex_count, keep_used_vertices(indices, vertex_count)};
  check_model_limit(primitive.place(), reader.used.size(), kMaxVertices, "vertices");
  Mesh mesh{.triangles = assemble(primitive["mode"], indices), .material = binding.material};

  const Entry attributes = primitive["attributes"];
  reader.add_shape(attributes, 1, mesh);
  const bool has_normals = !mesh.normals.empty();
  for (std::size_t i = 0; i < morph_weights.size(); ++i) {
    const double weight = morph_weights.at(i).number();
    if (weight != 0) reader.add_shape(primitive["targets"].at(i), weight, mesh);
  }
  if (!has_normals) mesh.normals.clear();
  reader.read(attributes.member(fmt::format("TEXCOORD_{}", binding.uv_set)), 2, 2, mesh.uvs,
              [&](glm::vec2& uv, glm::dvec4 value) {
                uv = binding.uv_transform * glm::dvec3(value.x, value.y, 1);
              });
  reader.read(attributes["COLOR_0"], 3, 4, mesh.colors,
              [](Pixel& color, glm::dvec4 value) { color = pack(from_linear(value)); });
  reader.read_influences(attributes, mesh);
  return mesh;
}

}  // namespace mode13::gltf
