#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/run.hpp"

namespace mode13::test {
namespace {

Outcome run_on_gallery(const std::string& command) {
  const TempDir folder;
  std::filesystem::create_directory_symlink(source_path("scenes"), folder / "scenes");
  std::filesystem::create_directory_symlink(source_path("tests/goldens"), folder / "goldens");
  return run(folder, command);
}

}  // namespace

TEST_CASE("the gallery matches its goldens", "[gallery]") {
  const Outcome outcome = run_on_gallery("mode13 test scenes --golden goldens");
  CAPTURE(outcome.out, outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("the gallery's loops close", "[gallery]") {
  const Outcome outcome = run_on_gallery("mode13 check scenes/*.json");
  CHECK(outcome.err.empty());
  CHECK(contains(outcome.out, "tunnel.json: ok"));
}

}  // namespace mode13::test
