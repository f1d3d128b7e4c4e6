#pragma once

#include <functional>
#include <vector>

#include "batch/content_hash.hpp"
#include "mode13/animation.hpp"

namespace mode13 {

/// The hash of the RGBA bytes, row after row, that `image` has once it is enlarged.
Hash hash_image(const Image& image, Scale scale = {});

/// Draws every frame, and gives the hash of each finished frame to `take`, in order.
void hash_frames(const Animation& animation, const std::function<void(int, Hash)>& take);

std::vector<Hash> hash_frames(const Animation& animation);

}  // namespace mode13
