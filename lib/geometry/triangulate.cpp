#include "geometry/triangulate.hpp"

#include <algorithm>
#include <deque>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace mode13 {
namespace {

/// Positive if a, b, c turn to the left.
double turn_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// A face seen along the axis that shows most of it, from the side where it runs anticlockwise.
class FlatFace {
 public:
  explicit FlatFace(std::span<const glm::vec3> outline) : outline_(outline) {
    glm::dvec3 normal{0};
    const glm::dvec3 origin = outline[0];
    for (std::size_t i = 2; i < outline.size(); ++i) {
      normal += glm::cross(glm::dvec3(outline[i - 1]) - origin, glm::dvec3(outline[i]) - origin);
    }
    const glm::dvec3 size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    x_ = (axis + 1) % 3;
    y_ = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(x_, y_);
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(outline_.size()); }
  glm::dvec2 operator[](std::uint32_t i) const { return {outline_[i][x_], outline_[i][y_]}; }

  bool convex() const {
    for (std::uint32_t a = size() - 2, b = size() - 1, c = 0; c < size(); a = b, b = c++) {
      if (turn_of((*this)[a], (*this)[b], (*this)[c]) <= 0) return false;
    }
    return true;
  }

 private:
  std::span<const glm::vec3> outline_;
  int x_;
  int y_;
};

/// Cuts off one corner after another. Only a corner that does not point outward can be in the way
/// of a cut, and a cut changes the chances of its two neighbours alone.
class EarClipper {
 public:
  explicit EarClipper(const FlatFace& face) : face_(face), cut_(face.size()) {
    const std::uint32_t count = face.size();
    for (std::uint32_t i = 0; i < count; ++i) {
      corners_.push_back({(i + count - 1) % count, i, (i + 1) % count});
      waiting_.push_back(i);
      if (turn_at(i) <= 0) dents_.push_back(i);
    }
    std::ranges::stable_sort(dents_, {}, [&](std::uint32_t i) { return face_[i].x; });
  }

  void run(std::vector<Triangle>& triangles) {
    std::uint32_t alive = 0;
    for (std::uint32_t left = face_.size(); left >= 3; --left) {
      // An outline that crosses itself may have no ear, and then any cut is as good as another.
      const Triangle ear = corners_[next_ear().value_or(alive)];
      triangles.push_back(ear);
      cut_[ear[1]] = true;
      corners_[ear[0]][2] = ear[2];
      corners_[ear[2]][0] = ear[0];
      waiting_.insert(waiting_.end(), {ear[0], ear[2]});
      alive = ear[2];
    }
  }

 private:
  double turn_at(std::uint32_t i) const {
    return turn_of(face_[corners_[i][0]], face_[i], face_[corners_[i][2]]);
  }

  std::optional<std::uint32_t> next_ear() {
    while (!waiting_.empty()) {
      const std::uint32_t i = waiting_.front();
      waiting_.pop_front();
      if (!cut_[i] && is_ear(i)) return i;
    }
    return std::nullopt;
  }

  bool is_ear(std::uint32_t i) const {
    const glm::dvec2 a = face_[corners_[i][0]], b = face_[i], c = face_[corners_[i][2]];
    const double turn = turn_of(a, b, c);
    if (turn == 0) return glm::dot(b - a, c - b) <= 0;  // A repeated point or a spike.
    if (turn < 0) return false;
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    auto dent = std::ranges::lower_bound(dents_, left, {}, [&](auto k) { return face_[k].x; });
    for (; dent != dents_.end() && face_[*dent].x <= right; ++dent) {
      const glm::dvec2 p = face_[*dent];
      if (cut_[*dent] || p == a || p == b || p == c) continue;
      if (turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 && turn_of(c, a, p) >= 0) return false;
    }
    return true;
  }

  const FlatFace& face_;
  std::vector<Triangle> corners_;  ///< Each between its neighbours.
  std::vector<bool> cut_;
  std::vector<std::uint32_t> dents_;  ///< From left to right.
  std::deque<std::uint32_t> waiting_;
};

}  // namespace

void triangulate(std::span<const glm::vec3> outline, std::vector<Triangle>& triangles) {
  const FlatFace face(outline);
  if (face.size() > 3 && !face.convex()) return EarClipper(face).run(triangles);
  for (std::uint32_t i = 2; i < face.size(); ++i) triangles.push_back({0, i - 1, i});
}

}  // namespace mode13
