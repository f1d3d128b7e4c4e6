#include "effects/mesh/raster/layout.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/parallel.hpp"
#include "effects/mesh/raster/cull.hpp"
#include "effects/mesh/raster/project.hpp"
#include "geometry/pose.hpp"

namespace mode13::raster {
namespace {

/// Calls `job` for each of `count` jobs, on as many threads as `work`, in triangles or vertices,
/// is worth.
void share_jobs(std::size_t count, std::size_t work, const std::function<void(int)>& job) {
  constexpr std::size_t kWorkPerTask = 8192;
  const std::size_t grain = 1 + count * kWorkPerTask / (work + 1);
  parallel_ranges(static_cast<int>(count), static_cast<int>(std::min(grain, count + 1)),
                  [&](int begin, int end) {
                    for (int i = begin; i < end; ++i) job(i);
                  });
}

/// Parts are drawn by rank: what can be shaded late comes before what cannot.
constexpr int kSortedRank = 4;
int rank_of(const Part& part, bool painter) {
  if (part.primitive == Primitive::kMask) return 0;
  if (painter || part.alpha == AlphaMode::kBlend) return kSortedRank;
  if (part.stroked()) return 3;
  return part.alpha == AlphaMode::kOpaque ? 1 : 2;
}

}  // namespace

PlacedPart::PlacedPart(Part part)
    : Part(std::move(part)),
      positions(mesh->positions),
      normals(mesh->normals),
      mirrored(glm::determinant(glm::dmat3(to_camera)) < 0),
      by_vertex(primitive == Primitive::kPoints && (!cull_back || mesh->triangles.empty())) {
  // Only directions matter, so the matrix is brought to a size that floats hold.
  const glm::dmat3 turn = normal_matrix(to_camera);
  const double size = glm::length(turn[0]) + glm::length(turn[1]) + glm::length(turn[2]);
  normals_to_camera = size > 0 ? turn / size : turn;
}

Layout::Layout(Shot shot) : shot_(std::move(shot)) {
  parts_.reserve(shot_.parts.size());
  for (int rank = 0; rank <= kSortedRank; ++rank) {
    for (const Part& part : shot_.parts) {
      if (rank_of(part, shot_.painter) == rank) parts_.emplace_back(part);
    }
  }
  shot_.parts.clear();
  place_vertices();
  fill_batches();
}

void Layout::place_vertices() {
  constexpr std::size_t kVerticesPerJob = 4096;
  struct Job {
    const PlacedPart* part;
    std::size_t first, count;
    ScreenVertex* screen;
    std::span<glm::vec3> bent_positions, bent_normals;
  };
  const auto bent_arrays = [](const Part& part) -> std::size_t {
    if (part.joints.empty()) return 0;
    return needs_normals(part.shading) ? 2 : 1;
  };
  std::size_t vertices = 0;
  std::size_t bent_vectors = 0;
  for (const PlacedPart& part : parts_) {
    vertices += part.positions.size();
    bent_vectors += part.positions.size() * bent_arrays(part);
  }
  screen_.resize(vertices);
  bent_.resize(bent_vectors);

  std::vector<Job> jobs;
  ScreenVertex* screen = screen_.data();
  glm::vec3* bent = bent_.data();
  for (PlacedPart& part : parts_) {
    const std::size_t total = part.positions.size();
    const std::size_t arrays = bent_arrays(part);
    part.screen = screen;
    if (arrays > 0) part.positions = {bent, total};
    if (arrays > 1) part.normals = {bent + total, total};
    for (std::size_t first = 0; first < total; first += kVerticesPerJob) {
      Job job{&part, first, std::min(kVerticesPerJob, total - first), screen + first};
      if (arrays > 0) job.bent_positions = {bent + first, job.count};
      if (arrays > 1) job.bent_normals = {bent + total + first, job.count};
      jobs.push_back(job);
    }
    screen += total;
    bent += total * arrays;
  }
  // Projecting a vertex is a small share of the work of culling a triangle; bending it is more.
  share_jobs(jobs.size(), vertices / 4 + 2 * bent_vectors, [&](int i) {
    const Job& job = jobs[i];
    const PlacedPart& part = *job.part;
    skin_vertices(*part.mesh, part.joints, job.first, job.bent_positions, job.bent_normals);
    project(shot_.lens, part.to_camera, part.positions.subspan(job.first, job.count), job.screen);
  });
}

void Layout::fill_batches() {
  std::size_t triangles = 0;
  for (const PlacedPart& part : parts_) {
    for (std::uint32_t first = 0; first < part.triangle_count(); first += Batch::kTriangles) {
      batches_.push_back({&part, first});
    }
    triangles += part.triangle_count();
    if (rank_of(part, shot_.painter) < kSortedRank) unsorted_count_ = batches_.size();
    if (part.stroked()) widest_stroke_ = std::max(widest_stroke_, part.stroke_width);
  }
  share_jobs(batches_.size(), triangles, [&](int i) { fill_batch(batches_[i], shot_.lens); });
}

Box Layout::box_in(int top, int bottom) const {
  const Box rows{0, top, shot_.lens.size.width, bottom};
  Box box = kNoBox;
  for (const Batch& batch : batches_) {
    if (const Box part = batch.box.within(rows); !part.empty()) box = box.joined(part);
  }
  return box;
}

}  // namespace mode13::raster
