#include "effects/mesh/raster/strokes.hpp"

#include <bit>
#include <cstdlib>

namespace mode13::raster {
namespace {

/// A line takes a step for each sample along its longer axis, and at each covers `width` samples
/// across. A point is a line of no length. Choices between the axes are made by index, since most
/// lines are too short to pay for a branch that guesses wrong.
class Line {
 public:
  Line(const Face& face, std::uint8_t one, std::uint8_t other)
      : face_(face), width_(face.part->stroke_width) {
    const std::array<int, 2> ends[] = {{face.corners[one].x, face.corners[one].y},
                                       {face.corners[other].x, face.corners[other].y}};
    axis_ = int{std::abs(ends[1][1] - ends[0][1]) > std::abs(ends[1][0] - ends[0][0])};
    const int first = int{ends[0][axis_] > ends[1][axis_]};
    const std::uint8_t corners[] = {one, other};
    corners_ = {corners[first], corners[1 - first], corners[1 - first]};
    along_ = ends[first][axis_];
    across_ = ends[first][1 - axis_];
    length_ = ends[1 - first][axis_] - along_;
    slope_ = std::int64_t{ends[1 - first][1 - axis_] - across_} * (1 << kSlopeBits) /
             std::max(length_, 1);
  }

  void draw(Canvas& canvas) const {
    const int lows[] = {canvas.box().left, canvas.box().top};
    const int highs[] = {canvas.box().right, canvas.box().bottom};
    const int low = lows[1 - axis_];
    const int high = highs[1 - axis_];
    int first = std::max(first_sample(along_), lows[axis_]);
    int end = std::min(first_sample(along_ + length_) + width_, highs[axis_]);
    // A long line crosses many bands: leap to near where it enters this one, and leaves it.
    const auto side_of = [&](int step) {
      const int at = first_across(step);
      return (int{at >= high} - int{at + width_ <= low}) * (slope_ < 0 ? -1 : 1);
    };
    for (int leap = (end - first) / 2; leap > 8; leap /= 2) {
      if (side_of(first + leap) < 0) first += leap;
      if (side_of(end - leap) > 0) end -= leap;
    }

    const std::int32_t units[] = {Fragments::place(1, 0), Fragments::place(0, 1)};
    const int steps_a_run = kSliceRows * kMostLanes / width_;
    for (; first < end; first += steps_a_run) {
      std::int32_t* places = canvas.open_run(*face_.part);
      int count = 0;
      for (int k = 0; k < width_; ++k) {
        for (int step = first; step < std::min(end, first + steps_a_run); ++step) {
          const auto at = static_cast<unsigned>(first_across(step) + k);
          places[count] = static_cast<std::int32_t>(step * units[axis_] + at * units[1 - axis_]);
          count += int{at - low < static_cast<unsigned>(high - low)};
        }
      }
      canvas.close_run(face_, basis(), corners_, count);
    }
  }

 private:
  static constexpr int kSlopeBits = 24;

  /// The first of `width_` samples that are centred on a coordinate.
  int first_sample(int at) const { return (at - (width_ - 1) * kHalfSample) >> kSubpixelBits; }

  int first_across(int step) const {
    const int way = std::min(std::max(step * kSubpixels + kHalfSample - along_, 0), length_);
    return first_sample(across_ +
                        static_cast<int>((slope_ * way + (1 << (kSlopeBits - 1))) >> kSlopeBits));
  }

  /// Values run on past the ends, so those of a very short line are spread over its width.
  Basis basis() const {
    const float per_step = kSubpixels / static_cast<float>(std::max(length_, width_ * kSubpixels));
    const ScreenVertex& from = face_.corners[corners_[0]];
    return {Basis::origin_of(from.x), Basis::origin_of(from.y),
            per_step * static_cast<float>(1 - axis_), per_step * static_cast<float>(axis_)};
  }

  const Face& face_;
  int width_;
  int axis_;
  std::array<std::uint8_t, 3> corners_;
  int along_, across_, length_;
  std::int64_t slope_;
};

/// Whether a piece's corner is one of the whole face, or its edge from there lies on one to draw.
bool is_drawn(const Face& face, const Piece& piece, int from) {
  const glm::vec3 start = piece.shares[from];
  if (face.part->primitive == Primitive::kPoints) return std::max({start.x, start.y, start.z}) == 1;
  for (int edge = 0; edge < 3; ++edge) {
    const int opposite = (edge + 2) % 3;
    if (start[opposite] == 0 && piece.shares[(from + 1) % 3][opposite] == 0) {
      return (face.part->flags_of(face.triangle) >> edge & 1) == 0;
    }
  }
  return false;
}

/// A bit for each corner from which a stroke starts.
unsigned strokes_of(const Face& face) {
  if (face.part->by_vertex) return 1;
  if (face.piece == nullptr) return 7U & ~unsigned{face.part->flags_of(face.triangle)};
  unsigned strokes = 0;
  for (int from = 0; from < 3; ++from)
    strokes |= unsigned{is_drawn(face, *face.piece, from)} << from;
  return strokes;
}

}  // namespace

void draw_strokes(const Face& face, Canvas& canvas) {
  const bool points = face.part->primitive == Primitive::kPoints;
  for (unsigned left = strokes_of(face); left != 0; left &= left - 1) {
    const auto from = static_cast<std::uint8_t>(std::countr_zero(left));
    Line(face, from, points ? from : (from + 1) % 3).draw(canvas);
  }
}

}  // namespace mode13::raster
