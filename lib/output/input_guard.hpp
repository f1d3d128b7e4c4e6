#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <utility>

namespace mode13 {

/// Keeps outputs from replacing a run's inputs, however either is spelt or linked.
class InputGuard {
 public:
  explicit InputGuard(std::span<const std::filesystem::path> inputs);

  bool is_input(const std::filesystem::path& path) const;

  /// Throws an `Error` that names `output` if it is an input.
  void check(const std::filesystem::path& output) const;

 private:
  std::set<std::pair<std::uint64_t, std::uint64_t>> files_;  ///< Device and inode.
  std::set<std::filesystem::path> missing_;
};

}  // namespace mode13
