#include "support/run.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

namespace mode13::test {

Outcome run(const TempDir& folder, const std::string& command) {
  // Paths travel in the environment, so that the shell never reads one as code.
  const TempDir captured;
  setenv("TEST_FOLDER", folder.path().c_str(), 1);
  setenv("TEST_CAPTURED", captured.path().c_str(), 1);
  setenv("TEST_PROGRAMS", program_path().parent_path().c_str(), 1);
  const std::string script = fmt::format(
      "cd \"$TEST_FOLDER\" && PATH=\"$TEST_PROGRAMS:$PATH\" && {{ {}\n}} "
      "</dev/null >\"$TEST_CAPTURED/out\" 2>\"$TEST_CAPTURED/err\"",
      command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(captured / "out"),
          read_text(captured / "err")};
}

}  // namespace mode13::test
