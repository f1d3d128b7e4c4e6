#pragma once

#include <filesystem>
#include <string>

// The text of scenes that stand for a model file, to be loaded as if they were that file.
// `up` is the upward axis of the file's own coordinates, such as `z` or `-y`, or is empty.
namespace mode13 {

/// Shows the model from every side. With no `up`, that is the usual one of its format.
std::string turntable_scene(const std::filesystem::path& model, const std::string& up);

/// Holds the model and nothing more, at its own place and size.
std::string bare_model_scene(const std::filesystem::path& model, const std::string& up);

}  // namespace mode13
