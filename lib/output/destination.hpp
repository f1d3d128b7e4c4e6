#pragma once

#include <optional>
#include <string_view>

#include "mode13/output.hpp"
#include "output/frame_pattern.hpp"

namespace mode13 {

/// The format called `name`, as in `--format` or an extension less its dot, in any letter case.
std::optional<Format> format_named(std::string_view name);

/// Whether a file of this format holds only one frame.
bool is_still(Format format);

/// What an output's path asks for.
struct Destination {
  Format format = Format::kPng;
  std::optional<FramePattern> numbered;  ///< Left out: one file or stream, at the path.
  bool is_folder = false;                ///< Then the pattern is not the user's own.
};

/// `frames` is the length of the whole animation, whichever frames are selected.
Destination parse_destination(const std::filesystem::path& path, std::optional<Format> format,
                              int frames);

}  // namespace mode13
