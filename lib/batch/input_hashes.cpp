#include "batch/input_hashes.hpp"

#include <sys/stat.h>

#include <algorithm>

namespace mode13 {

InputHashes::Summary InputHashes::summarize(std::span<const std::filesystem::path> paths) {
  Summary summary;
  Hasher hasher;
  for (const std::filesystem::path& path : paths) {
    const Known file = look_up(path);
    hasher.add_field(path.native());
    hasher.add_field(file.hash ? file.hash->hex() : "missing");
    summary.any_missing = summary.any_missing || !file.hash;
    summary.last_change = std::max(summary.last_change, file.changed + kTick);
  }
  summary.hash = hasher.result();
  return summary;
}

InputHashes::Known InputHashes::look_up(const std::filesystem::path& path) {
  // The time of the last change of status, which no program can set back.
  const auto examine = [&]() -> Known {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return {};
    const auto since_epoch = std::chrono::seconds(status.st_ctim.tv_sec) +
                             std::chrono::nanoseconds(status.st_ctim.tv_nsec);
    return {status.st_ino,
            Clock::time_point(std::chrono::duration_cast<Clock::duration>(since_epoch))};
  };
  const Clock::time_point began = Clock::now();
  Known file = examine();
  {
    const std::lock_guard lock(mutex_);
    const auto found = known_.find(path.native());
    if (found != known_.end() && found->second.inode == file.inode &&
        found->second.changed == file.changed) {
      return found->second;
    }
  }
  const std::optional<Hash> hash = hash_file(path);
  file = examine();
  file.hash = hash;
  if (hash && file.changed + kTick < began) {
    const std::lock_guard lock(mutex_);
    known_[path.native()] = file;
  }
  return file;
}

}  // namespace mode13
