#pragma once

#include <filesystem>
#include <string>

#include "codec/model/read_model.hpp"

namespace mode13 {

/// The text of a scene that turns `model`, to be loaded as if it were that file.
/// `up` is the model's upward axis, such as `z` or `-y`, or empty for the usual one of its format.
std::string turntable_scene(const std::filesystem::path& model, const std::string& up);

}  // namespace mode13
