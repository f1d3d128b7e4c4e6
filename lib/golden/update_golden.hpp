#pragma once

#include "golden/golden.hpp"

namespace mode13 {

/// Makes `folder` the golden of `scene`, and returns false, with nothing touched, if it was
/// already. With no `keep`, a golden keeps as many frames as it did.
///
/// New pictures take new names, then `golden.json` is replaced in one step, and only then are the
/// old pictures removed. Cut short anywhere, the folder holds the old golden or the new, whole.
bool update_golden(const Animation& scene, const std::filesystem::path& folder,
                   std::optional<Keep> keep);

}  // namespace mode13
