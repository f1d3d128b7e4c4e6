#include "codec/model/3ds/fitting.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "codec/model/channels.hpp"
#include "geometry/triple_index.hpp"

namespace mode13::tds {
namespace {

constexpr std::size_t kMaxObjectCount = 65535;
constexpr std::size_t kMaxFaceColors = 4096;

/// Sets of numbers that can be joined.
class Patches {
 public:
  explicit Patches(std::size_t count) : leader_(count) {
    std::iota(leader_.begin(), leader_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (leader_[item] != item) item = leader_[item] = leader_[leader_[item]];
    return item;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t leader = find(a);
    leader_[find(b)] = leader;
  }

 private:
  std::vector<std::uint32_t> leader_;
};

}  // namespace

std::vector<std::uint32_t> smoothing_groups_for(const Mesh& mesh) {
  std::vector<std::uint32_t> groups(mesh.triangles.size());
  if (mesh.normals.empty()) return groups;

  // Triangles that share a position and its normal make a smooth patch.
  TripleIndex places(mesh.positions.size());
  TripleIndex directions(mesh.positions.size());
  TripleIndex joints(mesh.positions.size());
  std::vector<std::uint32_t> joint_of;
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    joint_of.push_back(joints.number({places.number(TripleIndex::key_of(mesh.positions[i])),
                                      directions.number(TripleIndex::key_of(mesh.normals[i])), 0}));
  }
  Patches patches(joints.keys().size());
  for (const auto& [a, b, c] : mesh.triangles) {
    patches.join(joint_of[a], joint_of[b]);
    patches.join(joint_of[a], joint_of[c]);
  }

  // Each patch takes the lowest group that no patch touching it has yet.
  std::vector<std::vector<std::uint32_t>> places_in(joints.keys().size());
  for (std::uint32_t joint = 0; joint < places_in.size(); ++joint) {
    places_in[patches.find(joint)].push_back(joints.keys()[joint][0]);
  }
  std::vector<std::uint32_t> taken_at(places.keys().size());
  std::vector<std::uint32_t> group_of;
  for (const std::vector<std::uint32_t>& touched : places_in) {
    std::uint32_t taken = 0;
    for (const std::uint32_t place : touched) taken |= taken_at[place];
    group_of.push_back(~taken & (taken + 1));
    for (const std::uint32_t place : touched) taken_at[place] |= group_of.back();
  }
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i] = group_of[patches.find(joint_of[mesh.triangles[i][0]])];
  }
  return groups;
}

std::vector<Color> face_colors(const Mesh& mesh, Color base) {
  std::vector<Color> colors(mesh.triangles.size(), base);
  if (mesh.colors.empty()) return colors;
  std::set<Pixel> distinct;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    glm::dvec4 sum{0};
    for (const std::uint32_t vertex : mesh.triangles[i])
      sum += to_shares(unpack(mesh.colors[vertex]));
    colors[i] = color_product(base, to_color(sum / 3.0));
    if (distinct.size() <= kMaxFaceColors) distinct.insert(pack(colors[i]));
  }
  if (distinct.size() <= kMaxFaceColors) return colors;
  for (Color& color : colors) color = unpack((pack(color) >> 4 & 0x0f0f0f0f) * 0x11);
  return colors;
}

std::size_t triangles_that_fit(const Mesh& mesh, std::size_t first) {
  const std::size_t most = std::min(mesh.triangles.size() - first, kMaxObjectCount);
  TripleIndex vertices(most);
  for (std::size_t count = 0; count < most; ++count) {
    for (const std::uint32_t vertex : mesh.triangles[first + count])
      vertices.number({vertex, 0, 0});
    if (vertices.keys().size() > kMaxObjectCount) return count;
  }
  return most;
}

}  // namespace mode13::tds
