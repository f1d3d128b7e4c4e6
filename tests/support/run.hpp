#pragma once

#include <string>

#include "support/paths.hpp"

namespace mode13::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell command in `folder`, with the built `mode13` first on the PATH.
Outcome run(const TempDir& folder, const std::string& command);

}  // namespace mode13::test
