#include "support/paths.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace mode13::test {

namespace fs = std::filesystem;

fs::path source_path(const fs::path& relative) { return MODE13_SOURCE_DIR / relative; }
fs::path program_path() { return MODE13_PROGRAM; }

std::optional<fs::path> corpus(const fs::path& relative) {
  const char* root = std::getenv("MODE13_CORPUS");
  if (root != nullptr && *root != '\0') return fs::absolute(root) / relative;
  std::puts("SKIPPED: MODE13_CORPUS is not set");
  return {};
}

std::string read_text(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "mode13-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace mode13::test
