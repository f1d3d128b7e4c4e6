#include "selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "mode13/error.hpp"

namespace mode13::cli {

void Shard::declare(Options& options, const std::string& what) {
  options.add("--shard", "K/N", "Only the K-th of N even parts of the " + what + ", K from 1",
              [this](const std::string& text) {
                const std::vector<std::string_view> numbers = split(text, '/');
                part = parse_integer(numbers.front()).value_or(0);
                parts = parse_integer(numbers.back()).value_or(0);
                if (numbers.size() == 2 && part >= 1 && part <= parts) return;
                throw Error(fmt::format("expected K/N with K from 1 to N, not \"{}\"", text));
              });
}

void FrameSelection::declare(Options& options) {
  const auto accept = [this](const std::string& text) {
    for (const std::string_view item : split(text, ',')) {
      const std::vector<std::string_view> ends = split(item, '-');
      const std::optional<int> first = parse_integer(trim(ends.front()));
      const std::optional<int> last = parse_integer(trim(ends.back()));
      if (ends.size() > 2 || !first || !last || *first > *last) {
        throw Error(fmt::format("expected frames such as 0,5,10-20, not \"{}\"", item));
      }
      ranges_.emplace_back(*first, *last);
    }
  };
  options.add("--select", "LIST", "Only these frames, from 0: 0,5,10-20. The clock stays the same",
              accept);
  shard_.declare(options, "frames");
}

std::optional<std::vector<int>> FrameSelection::frames(int count) const {
  if (ranges_.empty() && shard_.parts == 1) return {};
  std::vector<std::pair<int, int>> ranges = ranges_;
  if (ranges.empty()) ranges.emplace_back(0, count - 1);
  std::ranges::sort(ranges);
  std::vector<int> frames;
  for (const auto& [first, last] : ranges) {
    if (last >= count) {
      throw Error(
          fmt::format("--select: there is no frame {}; they run from 0 to {}", last, count - 1));
    }
    for (int i = frames.empty() ? first : std::max(first, frames.back() + 1); i <= last; ++i) {
      frames.push_back(i);
    }
  }
  return shard_.take(frames);
}

}  // namespace mode13::cli
