#pragma once

#include <vector>

#include "effects/mesh/raster/screen.hpp"
#include "mode13/buffer.hpp"

namespace mode13::raster {

/// A part with its vertices on the screen.
struct PlacedPart : Part {
  explicit PlacedPart(Part part);

  std::span<const glm::vec3> positions, normals;  ///< The mesh's own, or as its joints bend them.
  const ScreenVertex* screen = nullptr;
  glm::mat3 normals_to_camera;
  bool mirrored;

  /// Whether it is drawn vertex by vertex, each standing in for a triangle.
  bool by_vertex;

  std::size_t triangle_count() const {
    return by_vertex ? mesh->positions.size() : mesh->triangles.size();
  }
  Triangle triangle(std::uint32_t i) const {
    return by_vertex ? Triangle{i, i, i} : mesh->triangles[i];
  }
  ScreenTriangle corners(const Triangle& triangle) const {
    return {screen[triangle[0]], screen[triangle[1]], screen[triangle[2]]};
  }
  std::uint8_t flags_of(std::uint32_t triangle) const {
    return flags.empty() ? 0 : flags[triangle];
  }
};

/// Those of some consecutive triangles of a part that may show. A band picks out its own by their
/// rows, a vector at a time, which is as quick as bins and needs no memory for tall triangles.
struct Batch {
  static constexpr int kTriangles = 1024;
  static constexpr std::int32_t kPiece = 1 << 30;

  const PlacedPart* part = nullptr;
  std::uint32_t first = 0;
  Box box = kNoBox;
  Buffer<std::int32_t> items;  ///< A triangle's index, or `kPiece` plus a piece's.
  Buffer<std::int32_t> rows;   ///< For each item, its first row and, 16 bits up, its last.
  std::vector<Piece> pieces;
};

/// The work that is done once a frame: bending, projecting, clipping and culling.
class Layout {
 public:
  explicit Layout(Shot shot);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  /// Its parts have moved to the batches.
  const Shot& shot() const { return shot_; }

  /// These are drawn first, as they come.
  std::span<const Batch> unsorted() const { return std::span(batches_).first(unsorted_count_); }
  /// The triangles of these are drawn from far to near.
  std::span<const Batch> sorted() const { return std::span(batches_).subspan(unsorted_count_); }

  /// Holds all that may be drawn in these rows.
  Box box_in(int top, int bottom) const;

  /// 0 if there are no points or lines.
  int widest_stroke() const { return widest_stroke_; }

 private:
  void place_vertices();
  void fill_batches();

  Shot shot_;
  std::vector<PlacedPart> parts_;
  Buffer<glm::vec3> bent_;
  Buffer<ScreenVertex> screen_;
  std::vector<Batch> batches_;
  std::size_t unsorted_count_ = 0;
  int widest_stroke_ = 0;
};

}  // namespace mode13::raster
