#pragma once

#include "golden/suite.hpp"

namespace mode13 {

/// One HTML page that needs no other file, with pictures of what failed. The scenes that it shows
/// are loaded and drawn again. However much failed, the pictures come to about 20 MB at most.
std::string report_page(const SuiteRun& run, const SuiteOptions& options);

}  // namespace mode13
