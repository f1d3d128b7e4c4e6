#include "output/gif/write_gif.hpp"

#include <fmt/format.h>

#include "codec/gif/blocks.hpp"
#include "core/limits.hpp"
#include "output/gif/encode.hpp"
#include "output/gif/fit_size.hpp"

namespace mode13 {
namespace {

void check_gif_settings(const AnimationInfo& info, const GifOptions& options) {
  const auto check = [](std::string_view name, int value, int low, int high) {
    if (value < low || value > high) {
      throw Error(fmt::format("a GIF's {} must be from {} to {}, not {}", name, low, high, value));
    }
  };
  check("quality", options.quality.value_or(100), 1, 100);
  check("colors", options.colors, 2, gif::kMaxColors);
  check("alpha threshold", options.alpha_threshold, 0, 255);
  check("frames", info.frames, 1, kMaxFrames);
  if (info.plays != kForever) check("plays", info.plays, 1, gif::kMaxPlays);
  check_picture_size("the GIF", std::int64_t{info.drawn_size.width} * info.scale.x,
                     std::int64_t{info.drawn_size.height} * info.scale.y);
}

}  // namespace

void write_gif(const Animation& animation, const GifOptions& options, const Listener& listener,
               const ByteSink& sink) {
  const AnimationInfo& info = animation.info();
  check_gif_settings(info, options);
  const auto say = [&](const std::string& message) {
    if (listener.on_message) listener.on_message({Severity::kWarning, {}, message});
  };

  const gif::Source source(animation, options, options.max_size.has_value());
  const gif::Compromise settings =
      options.max_size ? fit_size(source, options, *options.max_size) : gif::Compromise{options};
  if (!settings.given_up.empty()) say(settings.given_up);

  const gif::Timeline timeline = gif::make_timeline(animation, settings.step);
  const auto count = std::ssize(timeline.showings);
  if (timeline.too_fast) {
    say(
        fmt::format("browsers slow down a GIF above 50 fps, so it has 50 fps and the same "
                    "duration: {} of the {} frames",
                    count, info.frames));
  }
  const auto on_progress = [&](int done) {
    if (listener.on_progress)
      listener.on_progress(std::int64_t{info.frames} * done / count, info.frames);
  };
  encode(source, timeline, settings.options, on_progress, sink);
}

}  // namespace mode13
