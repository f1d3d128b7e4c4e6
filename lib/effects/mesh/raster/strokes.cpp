#include "effects/mesh/raster/strokes.hpp"

#include <cstdlib>
#include <utility>

namespace mode13::raster {
namespace {

constexpr int kSlopeBits = 24;

/// A line takes a step for each sample along its longer axis, and at each covers `width` samples
/// across. A point is a line of no length. `kSteep` swaps the axes.
template <bool kSteep>
void step_along(const Face& face, std::uint8_t from, std::uint8_t to, Canvas& canvas) {
  const auto along = [&](int i) { return kSteep ? face.corners[i].y : face.corners[i].x; };
  const auto across = [&](int i) { return kSteep ? face.corners[i].x : face.corners[i].y; };
  if (along(from) > along(to)) std::swap(from, to);
  const Box& seen = canvas.box();
  const Box box = kSteep ? Box{seen.top, seen.left, seen.bottom, seen.right} : seen;
  const int width = face.part->stroke_width;
  const int start = along(from);
  const int length = along(to) - start;
  const int overhang = (width - 1) * kHalfSample;
  const std::int64_t slope =
      std::int64_t{across(to) - across(from)} * (1 << kSlopeBits) / std::max(length, 1);
  const auto first_across = [&](int step) {
    const int way = std::clamp(step * kSubpixels + kHalfSample - start, 0, length);
    const auto rise = static_cast<int>((slope * way + (1 << (kSlopeBits - 1))) >> kSlopeBits);
    return (across(from) + rise - overhang) >> kSubpixelBits;
  };

  int first = std::max((start - overhang) >> kSubpixelBits, box.left);
  const int end = std::min(((start + length - overhang) >> kSubpixelBits) + width, box.right);
  const auto is_before = [&](int at) {
    return slope < 0 ? at >= box.bottom : at + width <= box.top;
  };
  const auto is_past = [&](int at) { return slope < 0 ? at + width <= box.top : at >= box.bottom; };
  // A long line crosses many bands: leap to where it enters this one.
  for (int leap = (end - first) / 2; leap > 4; leap /= 2) {
    if (is_before(first_across(first + leap))) first += leap;
  }

  // Values run on past the ends, so those of a very short line are spread over its width.
  const float per_step = kSubpixels / static_cast<float>(std::max(length, width * kSubpixels));
  const Basis basis{Basis::origin_of(face.corners[from].x), Basis::origin_of(face.corners[from].y),
                    kSteep ? 0 : per_step, kSteep ? per_step : 0};
  std::int32_t* places = canvas.open_run(*face.part);
  int count = 0;
  for (int step = first; step < end; ++step) {
    const int at = first_across(step);
    if (is_past(at)) break;
    for (int i = std::max(at, box.top); i < std::min(at + width, box.bottom); ++i) {
      places[count++] = kSteep ? Fragments::place(i, step) : Fragments::place(step, i);
    }
    if (count + width > kSliceRows * kMostLanes) {
      canvas.close_run(face, basis, {from, to, to}, std::exchange(count, 0));
      places = canvas.open_run(*face.part);
    }
  }
  canvas.close_run(face, basis, {from, to, to}, count);
}

void draw_line(const Face& face, std::uint8_t from, std::uint8_t to, Canvas& canvas) {
  const ScreenVertex& a = face.corners[from];
  const ScreenVertex& b = face.corners[to];
  if (std::abs(b.y - a.y) > std::abs(b.x - a.x)) return step_along<true>(face, from, to, canvas);
  step_along<false>(face, from, to, canvas);
}

/// Which edge of the whole face a piece's edge lies on, if any.
std::optional<int> whole_edge(const Piece& piece, int from, int to) {
  for (int edge = 0; edge < 3; ++edge) {
    const int opposite = (edge + 2) % 3;
    if (piece.shares[from][opposite] == 0 && piece.shares[to][opposite] == 0) return edge;
  }
  return {};
}

bool is_whole_corner(glm::vec3 shares) { return std::max({shares.x, shares.y, shares.z}) == 1; }

}  // namespace

void draw_strokes(const Face& face, Canvas& canvas) {
  const PlacedPart& part = *face.part;
  if (part.by_vertex) return step_along<false>(face, 0, 0, canvas);
  const std::uint8_t left_to_others = part.flags_of(face.triangle);
  for (std::uint8_t from = 0; from < 3; ++from) {
    if (part.primitive == Primitive::kPoints) {
      if (face.piece == nullptr || is_whole_corner(face.piece->shares[from])) {
        step_along<false>(face, from, from, canvas);
      }
      continue;
    }
    const std::uint8_t to = (from + 1) % 3;
    const std::optional<int> edge =
        face.piece != nullptr ? whole_edge(*face.piece, from, to) : from;
    if (edge && (left_to_others >> *edge & 1) == 0) draw_line(face, from, to, canvas);
  }
}

}  // namespace mode13::raster
