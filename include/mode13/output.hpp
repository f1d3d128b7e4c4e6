#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "mode13/animation.hpp"
#include "mode13/error.hpp"
#include "mode13/gif_options.hpp"

namespace mode13 {

enum class Format { kPng, kJpeg, kBmp, kTga, kGif, kApng, kRgba, kY4m };
enum class Compression { kFast, kBest };

/// How a long job tells of itself. Either may be empty; calls never overlap.
struct Listener {
  std::function<void(std::int64_t done, std::int64_t total)> on_progress;
  std::function<void(const Diagnostic&)> on_message;
};

struct OutputOptions {
  std::optional<Format> format;  ///< Left out: by the path's extension.
  /// Frame indices, rising; left out, all. Numbered files keep these numbers.
  std::optional<std::vector<int>> frames;
  std::optional<int> plays;  ///< A count or `kForever`, in place of the animation's own.
  Compression compression = Compression::kFast;
  GifOptions gif;
  Listener listener;
};

struct Written {
  int frames = 0;
  std::uint64_t bytes = 0;
  std::vector<std::filesystem::path> files;
};

/// Writes `animation` to `path`: `clip.gif`, `clip.apng`, `still.png`, `frames/%04d.png`,
/// `frames/`, or `-` for standard output. Each file appears whole or not at all.
Written write(const Animation& animation, const std::filesystem::path& path,
              const OutputOptions& options = {});

}  // namespace mode13
