#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace mode13::test {

std::filesystem::path source_path(const std::filesystem::path& relative);
std::filesystem::path program_path();

/// A path under MODE13_CORPUS, a folder of other people's files. Without that variable the test
/// is reported as skipped, and should return.
std::optional<std::filesystem::path> corpus(const std::filesystem::path& relative);

std::string read_text(const std::filesystem::path& path);

/// A new empty folder, removed with all that it holds at the end of the scope.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Writes a file, and the folders that it needs.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace mode13::test
