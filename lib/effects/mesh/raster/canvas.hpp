#pragma once

#include <hwy/aligned_allocator.h>

#include "core/effect.hpp"
#include "effects/mesh/raster/fragments.hpp"

namespace mode13::raster {

/// A depth behind everything.
inline constexpr float kNoDepth = -1e37F;

/// Up to `kSliceRows` rows being drawn: their pixels, their depths, and the fragments on the way.
class Canvas {
 public:
  /// Starts on `box`, which lies within `band`. Unless `relief` is empty it has the size of the
  /// band, and gets the depth of the nearest thing painted on each sample.
  void start(const Shot& shot, Band band, View<float> relief, const Box& box);

  const Box& box() const { return box_; }

  /// Rows of both are aligned, and go on to the end of a vector, where no depth passes the test.
  float* depth_at(int x, int y) { return depths_.get() + index(x, y); }
  std::int32_t* owner_at(int x, int y) { return owners_.get() + index(x, y); }
  std::ptrdiff_t stride() const { return stride_; }

  /// Where to write the places of fragments of `part`. There is room for a strip of them.
  std::int32_t* open_run(const PlacedPart& part) {
    if (&part != fragments_.part) flush();
    fragments_.part = &part;
    return &fragments_.places[fragments_.count];
  }

  /// Takes `count` places that were written.
  void close_run(const Face& face, const Basis& basis, std::array<std::uint8_t, 3> corners,
                 int count) {
    if (count == 0) return;
    fragments_.count += count;
    const int runs = fragments_.run_count;
    if (runs > 0 && fragments_.runs[runs - 1].face == &face && !face.part->stroked()) {
      fragments_.runs[runs - 1].end = fragments_.count;
    } else {
      fragments_.runs[fragments_.run_count++] = {&face, basis, corners, fragments_.count};
    }
    if (fragments_.count >= Fragments::kEnough || fragments_.run_count == Fragments::kMostRuns) {
      flush();
    }
  }

  /// Shades the waiting fragments and paints them, in order.
  void flush();

 private:
  std::ptrdiff_t index(int x, int y) const { return (y - box_.top) * stride_ + x; }
  void drop_hidden();
  void paint(int first, int end);
  void blend();
  void raise_relief();

  const Shot* shot_ = nullptr;
  Band band_;
  View<float> relief_;
  Box box_ = kNoBox;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t capacity_ = 0;
  hwy::AlignedFreeUniquePtr<float[]> depths_;
  /// The index of the face that shows at each sample, or a negative mark that `blend` has left.
  hwy::AlignedFreeUniquePtr<std::int32_t[]> owners_;
  std::int32_t mark_ = 0;
  Fragments fragments_{};
};

}  // namespace mode13::raster
