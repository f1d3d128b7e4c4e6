#pragma once

#include <functional>

#include "console.hpp"
#include "core/files.hpp"

namespace mode13::cli {

/// Runs `job`, and again whenever a file that it noted changes, until the program is stopped.
/// Its errors are reported and survived.
[[noreturn]] void watch(Console& console, const std::function<void(Inputs&)>& job);

}  // namespace mode13::cli
