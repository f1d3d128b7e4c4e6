#include "effects/mesh/raster/clip.hpp"

#include <cmath>

namespace mode13::raster {
namespace {

struct ClipVertex {
  glm::dvec3 at;  ///< x and y in subpixels from the middle, before dividing; then the distance.
  glm::dvec3 shares;
  ScreenVertex screen;
};

/// Each of five planes adds a corner at most; the rest is room for what rounding may add.
class Polygon {
 public:
  void add(const ClipVertex& vertex) {
    if (count_ < vertices_.size()) vertices_[count_++] = vertex;
  }
  std::span<ClipVertex> vertices() { return {vertices_.data(), count_}; }

  /// Keeps the side where `height` is not negative.
  template <class Height>
  void cut(const Height& height) {
    // A vertex that is on the screen already stays, as it does for its unclipped faces.
    const auto inside = [&](const ClipVertex& v) { return v.screen.placed() || height(v.at) >= 0; };
    if (std::ranges::all_of(vertices(), inside)) return;
    Polygon kept;
    for (std::size_t i = 0; i < count_; ++i) {
      const ClipVertex& from = vertices_[i];
      const ClipVertex& to = vertices_[(i + 1) % count_];
      if (inside(from)) kept.add(from);
      if (inside(from) == inside(to)) continue;
      // Always from the inside out, whichever way a face runs along the edge.
      const ClipVertex& in = inside(from) ? from : to;
      const ClipVertex& out = inside(from) ? to : from;
      const double above = std::max(height(in.at), 0.0);
      const double share = above / (above - height(out.at));
      kept.add({in.at + (out.at - in.at) * share,
                in.shares + (out.shares - in.shares) * share,
                {ScreenVertex::kUnplaced, 0, 0}});
    }
    *this = kept;
  }

 private:
  std::array<ClipVertex, 10> vertices_{};
  std::size_t count_ = 0;
};

ScreenVertex place_on_screen(const Lens& lens, glm::dvec3 at) {
  const double guard = guard_band(lens.size);
  const double distance = std::max(at.z, lens.near);
  const auto snapped = [&](double offset, int side) {
    const double seen = std::clamp(lens.orthographic ? offset : offset / distance, -guard, guard);
    return static_cast<std::int32_t>(std::lround(seen)) + side * kHalfSample;
  };
  return {snapped(at.x, lens.size.width), snapped(at.y, lens.size.height),
          static_cast<float>(lens.depth_at(distance))};
}

}  // namespace

void clip_face(const Lens& lens, const std::array<glm::dvec3, 3>& corners,
               const ScreenTriangle& projected, std::uint32_t triangle,
               std::vector<Piece>& pieces) {
  const glm::dvec3 scale(lens.scale.x * kSubpixels, -lens.scale.y * kSubpixels, -1);
  const glm::dvec3 distances(-corners[0].z, -corners[1].z, -corners[2].z);
  Polygon polygon;
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 at = corners[i] * scale;
    if (!(std::abs(at.x) + std::abs(at.y) < 1e100 && std::abs(at.z) < 1e30)) return;
    polygon.add({at, glm::dmat3(1)[i], projected[i]});
  }

  const double guard = guard_band(lens.size);
  polygon.cut([&](glm::dvec3 at) { return at.z - lens.near; });
  for (const int axis : {0, 1}) {
    for (const double side : {-1.0, 1.0}) {
      polygon.cut(
          [&](glm::dvec3 at) { return guard * (lens.orthographic ? 1 : at.z) + side * at[axis]; });
    }
  }

  const std::span<ClipVertex> left = polygon.vertices();
  for (ClipVertex& vertex : left) {
    if (!vertex.screen.placed()) vertex.screen = place_on_screen(lens, vertex.at);
  }
  // A face that passes the near plane has no shape on the screen for values to be linear over.
  const bool foreshortened =
      !lens.orthographic && std::min({distances.x, distances.y, distances.z}) >= lens.near;
  for (std::size_t last = 2; last < left.size(); ++last) {
    Piece& piece = pieces.emplace_back();
    piece.triangle = triangle;
    piece.distance = static_cast<float>(distances.x + distances.y + distances.z);
    for (std::size_t i = 0; i < 3; ++i) {
      const ClipVertex& vertex = left[i == 0 ? 0 : last - 2 + i];
      piece.corners[i] = vertex.screen;
      piece.shares[i] = vertex.shares;
      piece.screen_shares[i] =
          foreshortened ? vertex.shares * distances / vertex.at.z : vertex.shares;
    }
  }
}

}  // namespace mode13::raster
