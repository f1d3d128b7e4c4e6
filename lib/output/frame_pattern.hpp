#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace mode13 {

/// The names of numbered files.
struct FramePattern {
  std::filesystem::path folder;
  std::string prefix;
  int digits = 1;  ///< The fewest.
  std::string suffix;

  /// The pattern in a file's name, if it has `%d`, `%04d` or `####`.
  static std::optional<FramePattern> parse(const std::filesystem::path& path);

  std::filesystem::path path(int frame) const;

  /// The number in a name that has the prefix, then digits, however many, then the suffix.
  std::optional<int> number_in(std::string_view name) const;
};

}  // namespace mode13
