#pragma once

#include <filesystem>
#include <string>

namespace mode13 {

/// Whether the extension is one of a model file's.
bool is_model_file(const std::filesystem::path& file);

/// The text of a scene that turns `model`, to be loaded as if it were that file.
/// `up` is the model's upward axis, such as `z` or `-y`, or empty for the usual one of its format.
std::string turntable_scene(const std::filesystem::path& model, const std::string& up);

}  // namespace mode13
