#include "golden/comparison.hpp"

#include <fmt/format.h>

namespace mode13 {
namespace {

/// `0,5,10-20`, as `--select` takes it.
std::string list_ranges(const std::vector<FrameDifference>& frames) {
  constexpr int kMostRanges = 20;
  std::string text;
  for (std::size_t first = 0, ranges = 0; first < frames.size(); ++ranges) {
    if (ranges == kMostRanges) return fmt::format("{} and more, to {}", text, frames.back().frame);
    std::size_t last = first;
    while (last + 1 < frames.size() && frames[last + 1].frame == frames[last].frame + 1) ++last;
    text += fmt::format("{}{}", text.empty() ? "" : ",", frames[first].frame);
    if (last > first) text += fmt::format("-{}", frames[last].frame);
    first = last + 1;
  }
  return text;
}

}  // namespace

void Comparison::expect(std::string_view what, const std::string& expected,
                        const std::string& actual) {
  if (expected == actual) return;
  mismatches.push_back(fmt::format("{}: expected {}, found {}", what, expected, actual));
}

void Comparison::expect_size(Size expected, Size actual) {
  const auto text = [](Size size) { return fmt::format("{}x{}", size.width, size.height); };
  expect("size", text(expected), text(actual));
}

void Comparison::expect_plays(int expected, int actual) {
  const auto text = [](int plays) { return plays == kForever ? "forever" : std::to_string(plays); };
  expect("plays (loop count)", text(expected), text(actual));
}

PixelDifference Comparison::total() const {
  PixelDifference sum;
  for (const FrameDifference& frame : frames) sum.add(frame.measured.value_or(PixelDifference()));
  return sum;
}

std::vector<std::string> Comparison::describe() const {
  constexpr int kMostDetails = 5;
  std::vector<std::string> lines = mismatches;
  if (frames.empty()) return lines;
  if (frames_compared > 1) {
    lines.push_back(fmt::format("{} of {} frames {}: {}", frames.size(), frames_compared,
                                frames.size() == 1 ? "differs" : "differ", list_ranges(frames)));
  }
  int measured = 0;
  for (const FrameDifference& frame : frames) {
    if (frame.measured && ++measured <= kMostDetails) lines.push_back(mode13::describe(frame));
  }
  if (measured > kMostDetails) {
    lines.push_back(fmt::format("{} pixels in {} frames in all, by up to {} of 255", total().pixels,
                                measured, total().largest));
  }
  if (measured == 0) {
    lines.emplace_back(
        "their pixels are not counted, as the golden has only their hashes; "
        "--update --keep all stores every frame");
  }
  return lines;
}

std::string describe(const FrameDifference& difference) {
  if (!difference.measured) return fmt::format("frame {}: its hash differs", difference.frame);
  const auto [pixels, largest] = *difference.measured;
  return fmt::format("frame {}: {} {}, by up to {} of 255", difference.frame, pixels,
                     pixels == 1 ? "pixel differs" : "pixels differ", largest);
}

}  // namespace mode13
