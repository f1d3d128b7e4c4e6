#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.hpp"
#include "mode13/buffer.hpp"

namespace mode13 {

/// A regular file's bytes. Anything else, or one over `limit`, is an `Error` that names it.
Bytes read_file(const std::filesystem::path& path, std::size_t limit = kMaxFileBytes);

/// `bytes` as UTF-8 text, less a byte-order mark. UTF-16 is an `Error` that names `path`.
std::string_view as_text(const Bytes& bytes, const std::filesystem::path& path);

/// Where `name`, written in the file `from`, points. Backslashes separate folders too.
std::filesystem::path resolve(const std::filesystem::path& from, std::string name);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Reads files and remembers them, for `--watch`, for batches, and so that no output replaces one.
class Inputs {
 public:
  Bytes read(const std::filesystem::path& path, std::size_t limit = kMaxFileBytes);
  std::string read_text(const std::filesystem::path& path);

  /// Remembers a file that was looked for: the result may change if it appears.
  void note(const std::filesystem::path& path) { paths_.insert(path); }

  std::vector<std::filesystem::path> paths() const { return {paths_.begin(), paths_.end()}; }

 private:
  std::set<std::filesystem::path> paths_;
};

}  // namespace mode13
