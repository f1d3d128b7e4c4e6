#pragma once

#include "mode13/output.hpp"
#include "options.hpp"
#include "scene_flags.hpp"

namespace mode13::cli {

/// Declares the options that say how frames are encoded, all but `--format`.
/// `--dither` also goes to `scene`, if there is one, where it applies to the scene's palette.
void declare_output_flags(Options& options, OutputOptions& output, SceneFlags* scene);

void declare_format_flag(Options& options, OutputOptions& output);

/// Declares `-o`, for any output of `mode13::write`, and `--format`.
void declare_target(Options& options, std::string& target, OutputOptions& output);

}  // namespace mode13::cli
