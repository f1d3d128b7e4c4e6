#include "output/input_guard.hpp"

#include <sys/stat.h>

#include <optional>

#include "mode13/error.hpp"

namespace mode13 {
namespace {

std::optional<std::pair<std::uint64_t, std::uint64_t>> identity(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  return std::pair(status.st_dev, status.st_ino);
}

std::filesystem::path full_path(const std::filesystem::path& path) {
  std::error_code code;
  const auto full = std::filesystem::weakly_canonical(std::filesystem::absolute(path, code), code);
  return code ? path : full;
}

}  // namespace

InputGuard::InputGuard(std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (const auto file = identity(input)) {
      files_.insert(*file);
    } else {
      missing_.insert(full_path(input));
    }
  }
}

bool InputGuard::is_input(const std::filesystem::path& path) const {
  auto file = identity(path);
  // `new/../input.png` is nowhere only until the folder has been made.
  if (!file && path.native().find("..") != std::string::npos) file = identity(full_path(path));
  return file ? files_.contains(*file) : !missing_.empty() && missing_.contains(full_path(path));
}

void InputGuard::check(const std::filesystem::path& output) const {
  if (output == "-" || !is_input(output)) return;
  throw Error({output.string()},
              "is an input of this run and is not replaced; write to another name");
}

}  // namespace mode13
