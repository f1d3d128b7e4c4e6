#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <span>

#include "batch/content_hash.hpp"

namespace mode13 {

/// Hashes the files that scenes are made from. One that many scenes share is read once, for as long
/// as it does not change. Safe on many threads.
class InputHashes {
 public:
  using Clock = std::chrono::system_clock;

  /// File times move in steps of up to this, so they say nothing of a change within the last.
  static constexpr std::chrono::milliseconds kTick{11};

  struct Summary {
    Hash hash;  ///< Of every name, and of every file's content or absence.
    bool any_missing = false;
    Clock::time_point last_change;  ///< At the latest.
  };

  Summary summarize(std::span<const std::filesystem::path> paths);

 private:
  struct Known {
    std::uint64_t inode = 0;
    Clock::time_point changed;
    std::optional<Hash> hash;
  };

  Known look_up(const std::filesystem::path& path);

  std::mutex mutex_;
  std::map<std::string, Known> known_;
};

}  // namespace mode13
