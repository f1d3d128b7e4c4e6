#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "mode13/animation.hpp"

namespace mode13 {

/// Existing pictures, one after another, as an animation. A folder stands for the pictures in it,
/// in natural order: 2 before 10. A GIF or an APNG keeps its own timing and a still lasts 1/25 s,
/// unless `fps` times every frame. Frames are decoded when they are asked for, so memory does not
/// grow with their number. Pictures of different sizes are an `Error` that names the file.
std::shared_ptr<const Animation> open_pictures(const std::vector<std::filesystem::path>& paths,
                                               std::optional<Fraction> fps = {}, Scale scale = {});

}  // namespace mode13
