#include "geometry/normals.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <span>
#include <utility>

#include "core/math.hpp"
#include "core/parallel.hpp"
#include "geometry/triple_index.hpp"
#include "geometry/vertices.hpp"

namespace mode13 {
namespace {

constexpr glm::vec3 kNoNormal{0};
constexpr glm::vec3 kAnyNormal{0, 0, 1};
constexpr int kNormalGrain = 4096;

/// In doubles, whose range holds the square of any float.
glm::vec3 unit_or(glm::dvec3 vector, glm::vec3 fallback) {
  const double length = glm::length(vector);
  return length > 0 ? glm::vec3(vector * (1 / length)) : fallback;
}

/// The corners at each distinct position. Corner c is vertex c % 3 of triangle c / 3.
struct Fans {
  std::vector<std::uint32_t> place_of_vertex;
  std::vector<std::uint32_t> starts;
  Buffer<std::uint32_t> corners;

  explicit Fans(const Mesh& mesh) : corners(3 * mesh.triangles.size()) {
    TripleIndex places(mesh.positions.size());
    place_of_vertex.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
      place_of_vertex.push_back(places.number(TripleIndex::key_of(position)));
    }
    starts.resize(places.keys().size() + 1);
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t vertex : triangle) ++starts[place_of_vertex[vertex]];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto corner = static_cast<std::uint32_t>(corners.size()); corner-- > 0;) {
      corners[--starts[place_of_vertex[mesh.triangles[corner / 3][corner % 3]]]] = corner;
    }
  }

  int count() const { return static_cast<int>(starts.size()) - 1; }
  std::span<const std::uint32_t> at(int place) const {
    return std::span(corners).subspan(starts[place], starts[place + 1] - starts[place]);
  }
};

/// Works out the normals round one position at a time.
class FanSmoother {
 public:
  FanSmoother(const Mesh& mesh, const Fans& fans, std::span<const glm::vec3> face_normals,
              double crease_angle)
      : mesh_(mesh),
        fans_(fans),
        face_normals_(face_normals),
        // The margin keeps faces that meet at exactly the crease angle from depending on rounding.
        least_cosine_(static_cast<float>(cos_degrees(std::min(crease_angle, 180.0)) - 1e-5)) {}

  void smooth(int place, std::span<glm::vec3> corner_normals) {
    gather(place);
    if (!wound_alike()) orient();
    pool();
    const bool all_alike = least_cosine_ < -1 && mesh_.smoothing_groups.empty();
    glm::vec3 mean = kNoNormal;
    for (const Face& face : faces_) {
      if (!all_alike || mean == kNoNormal) mean = mean_for(face);
      corner_normals[face.corner] = (mean == kNoNormal ? face.normal : mean) * face.sign;
    }
  }

 private:
  /// Up to this many faces are compared each with each; more are pooled, to keep the time linear.
  static constexpr std::size_t kSmallFan = 24;
  static constexpr std::size_t kMaxPools = 256;
  static constexpr float kPoolCosine = 0.998F;

  struct Face {
    std::uint32_t corner;
    std::uint32_t groups;
    std::array<std::uint32_t, 2> rim;  ///< The places at the far ends of its two edges.
    glm::vec3 normal;
    float sign = 1;  ///< -1 if `normal` has been turned to agree with the neighbours.
  };
  struct Pool {
    std::uint32_t groups;
    glm::vec3 direction;
    glm::vec3 sum;
  };

  void gather(int place) {
    faces_.clear();
    for (const std::uint32_t corner : fans_.at(place)) {
      const std::uint32_t face = corner / 3;
      if (face_normals_[face] == kNoNormal) continue;
      const auto rim = [&](int step) {
        return fans_.place_of_vertex[mesh_.triangles[face][(corner + step) % 3]];
      };
      // Filled in place: copying a struct that has just been written stalls the CPU.
      Face& added = faces_.emplace_back();
      added.corner = corner;
      added.groups = mesh_.smoothing_groups.empty() ? 1 : mesh_.smoothing_groups[face];
      added.rim = {rim(1), rim(2)};
      added.normal = face_normals_[face];
    }
  }

  /// A quick test: faces that are wound alike run along a shared edge in opposite directions.
  bool wound_alike() const {
    if (faces_.size() > kSmallFan) return false;
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto &a = faces_[i].rim, &b = faces_[j].rim;
        if (a[0] == b[0] || a[1] == b[1]) return false;
      }
    }
    return true;
  }

  /// Walks from face to face over the edges that exactly two share, turning those that disagree.
  void orient() {
    constexpr std::uint32_t kOpen = ~0U;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;  // Far place, 2 x face + side.
    for (std::uint32_t i = 0; i < 2 * faces_.size(); ++i) {
      edges.emplace_back(faces_[i / 2].rim[i % 2], i);
    }
    std::ranges::sort(edges);
    std::vector<std::uint32_t> across(edges.size(), kOpen);
    for (std::size_t i = 0, end = 0; i < edges.size(); i = end) {
      while (end < edges.size() && edges[end].first == edges[i].first) ++end;
      if (end - i != 2) continue;
      across[edges[i].second] = edges[i + 1].second;
      across[edges[i + 1].second] = edges[i].second;
    }
    std::vector<bool> seen(faces_.size());
    for (std::uint32_t start = 0; start < across.size(); ++start) {
      seen[start / 2] = true;
      for (std::uint32_t out = start; across[out] != kOpen && !seen[across[out] / 2];) {
        const std::uint32_t in = across[out];
        Face& face = faces_[in / 2];
        face.sign = in % 2 == out % 2 ? -faces_[out / 2].sign : faces_[out / 2].sign;
        face.normal *= face.sign;
        seen[in / 2] = true;
        out = in ^ 1;
      }
    }
  }

  void pool() {
    pools_.clear();
    for (const Face& face : faces_) {
      const auto takes_face = [&](const Pool& pool) {
        return pool.groups == face.groups && glm::dot(pool.direction, face.normal) >= kPoolCosine;
      };
      const auto home =
          faces_.size() > kSmallFan ? std::ranges::find_if(pools_, takes_face) : pools_.end();
      if (home != pools_.end()) {
        home->sum += face.normal;
      } else if (pools_.size() < kMaxPools) {
        Pool& added = pools_.emplace_back();
        added.groups = face.groups;
        added.direction = added.sum = face.normal;
      }
    }
  }

  glm::vec3 mean_for(const Face& face) const {
    glm::vec3 sum{0};
    for (const Pool& pool : pools_) {
      if ((pool.groups & face.groups) == 0) continue;
      if (glm::dot(pool.direction, face.normal) >= least_cosine_) sum += pool.sum;
    }
    // The two sides of a sheet cancel, leaving only rounding errors.
    return glm::dot(sum, sum) < 1e-6F ? kNoNormal : glm::normalize(sum);
  }

  const Mesh& mesh_;
  const Fans& fans_;
  std::span<const glm::vec3> face_normals_;
  float least_cosine_;
  std::vector<Face> faces_;
  std::vector<Pool> pools_;
};

/// Zero at the corners of faces with no area.
std::vector<glm::vec3> smooth_corners(const Mesh& mesh, double crease_angle) {
  std::vector<glm::vec3> face_normals(mesh.triangles.size());
  parallel_ranges(static_cast<int>(face_normals.size()), kNormalGrain, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) {
      const auto at = [&](int k) { return glm::dvec3(mesh.positions[mesh.triangles[i][k]]); };
      face_normals[i] = unit_or(glm::cross(at(1) - at(0), at(2) - at(0)), kNoNormal);
    }
  });
  const Fans fans(mesh);
  std::vector<glm::vec3> normals(fans.corners.size(), kNoNormal);
  parallel_ranges(fans.count(), kNormalGrain, [&](int begin, int end) {
    FanSmoother smoother(mesh, fans, face_normals, crease_angle);
    for (int place = begin; place < end; ++place) smoother.smooth(place, normals);
  });
  return normals;
}

void assign_to_vertices(Mesh& mesh, std::span<const glm::vec3> corner_normals) {
  // Looking through every copy would take quadratic time at the tip of a cone.
  constexpr int kCopiesSearched = 8;
  std::vector<bool> given;
  given.reserve(mesh.normals.size());
  for (const glm::vec3& normal : mesh.normals) given.push_back(normal != kNoNormal);
  std::vector<std::uint32_t> next_copy(mesh.normals.size());  // A ring for each vertex.
  std::iota(next_copy.begin(), next_copy.end(), 0);

  for (std::size_t corner = 0; corner < corner_normals.size(); ++corner) {
    std::uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
    const glm::vec3 normal = corner_normals[corner];
    if (given[vertex] || normal == kNoNormal) continue;
    if (mesh.normals[vertex] == kNoNormal) mesh.normals[vertex] = normal;
    std::uint32_t match = vertex;
    for (int i = 0; i < kCopiesSearched && mesh.normals[match] != normal; ++i) {
      match = next_copy[match];
    }
    if (mesh.normals[match] != normal) {
      match = copy_vertex(mesh, vertex);
      mesh.normals[match] = normal;
      next_copy.push_back(std::exchange(next_copy[vertex], match));
    }
    vertex = match;
  }
}

}  // namespace

void complete_normals(Mesh& mesh, double crease_angle) {
  for (glm::vec3& normal : mesh.normals) normal = unit_or(normal, kNoNormal);
  mesh.normals.resize(mesh.positions.size(), kNoNormal);
  if (std::ranges::find(mesh.normals, kNoNormal) == mesh.normals.end()) return;
  assign_to_vertices(mesh, smooth_corners(mesh, crease_angle));
  std::ranges::replace(mesh.normals, kNoNormal, kAnyNormal);
}

}  // namespace mode13
