#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// How the library uses the machine. None of it changes a pixel.
namespace mode13 {

std::string_view version();

/// Runs `work` with the library held to `threads` threads; 0 means one a core.
void with_threads(int threads, const std::function<void()>& work);

/// The vector instruction sets that this build and CPU share, best first.
std::vector<std::string> simd_targets();

/// Uses one of `simd_targets`, or `auto`, in the whole process. Call it while nothing is drawing.
void use_simd(std::string_view name);

/// Makes running and later work throw `Interrupted`. Safe in a signal handler.
void request_stop();

}  // namespace mode13
