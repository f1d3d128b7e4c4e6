#include "output/gif/fit_size.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mode13/error.hpp"
#include "output/gif/encode.hpp"

namespace mode13::gif {
namespace {

// Below this, a smoother picture at a lower frame rate looks better than more loss.
constexpr int kFairQuality = 40;

struct OverLimit : std::exception {};

/// Encodes only to count, so memory does not grow with the file. It gives up past `limit`.
std::uint64_t measure(const Source& source, const Compromise& trial, std::uint64_t limit) {
  std::uint64_t size = 0;
  try {
    encode(
        source, make_timeline(source.animation(), trial.step), trial.options, [](int /*done*/) {},
        [&](ByteSpan bytes) {
          size += bytes.size();
          if (size > limit) throw OverLimit();
        });
  } catch (const OverLimit&) {
    return size;
  }
  return size;
}

/// The steps to try. Fewer than four frames, or five a second, is no longer the animation.
std::vector<int> frame_steps(const Animation& animation) {
  const int frames = animation.info().frames;
  const double fewest = std::max(4.0, 5 * animation.start(frames).value());
  std::vector<int> steps{1};
  for (int step = 2; frames >= step * fewest; step += (step + 2) / 3) steps.push_back(step);
  return steps;
}

[[noreturn]] void refuse(const AnimationInfo& info, std::uint64_t budget, std::uint64_t smallest) {
  const double shrink = std::sqrt(static_cast<double>(budget) / static_cast<double>(smallest));
  const auto side = [&](int length) { return std::max(1, static_cast<int>(length * shrink)); };
  throw Error(fmt::format(
      "no GIF of this animation fits in {} bytes: the smallest has {}; raise --max-size, or try "
      "fewer frames, fewer --colors or a picture smaller than {}x{}",
      budget, smallest, side(info.size().width), side(info.size().height)));
}

}  // namespace

Compromise fit_size(const Source& source, const GifOptions& options, std::uint64_t budget) {
  Compromise trial{options};
  if (measure(source, trial, budget) <= budget) return trial;

  const int ceiling = options.quality.value_or(100);
  const auto fits = [&](int quality) {
    trial.options.quality = quality;
    return measure(source, trial, budget) <= budget;
  };
  const std::vector<int> steps = frame_steps(source.animation());
  int low = std::min(kFairQuality, ceiling);
  const bool fair = std::ranges::any_of(steps, [&](int step) {
    trial.step = step;
    return fits(low);
  });
  int high = fair ? ceiling + 1 : low;
  if (!fair) {
    low = 1;
    if (!fits(low)) refuse(source.animation().info(), budget, measure(source, trial, UINT64_MAX));
  }
  while (high - low > 1) {  // `low` fits, and `high` does not.
    const int middle = (low + high) / 2;
    (fits(middle) ? low : high) = middle;
  }

  trial.options.quality = low;
  trial.given_up = fmt::format("to fit in {} bytes, the GIF has quality {}", budget, low);
  if (trial.step > 1) {
    trial.given_up += fmt::format(" and keeps one frame in {}, over the same duration", trial.step);
  }
  return trial;
}

}  // namespace mode13::gif
