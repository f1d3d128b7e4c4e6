#include "watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <thread>

#include "core/parallel.hpp"

namespace mode13::cli {
namespace {

using namespace std::chrono_literals;
using WallTime = std::chrono::system_clock::time_point;

// Asking by name, unlike inotify, follows editors that save by renaming and works on any mount.
constexpr auto kPollInterval = 50ms;

/// When each file or its name last changed; the epoch for one that is missing.
std::vector<WallTime> change_times(const std::vector<std::filesystem::path>& files) {
  std::vector<WallTime> times;
  for (const std::filesystem::path& file : files) {
    struct stat status {};
    stat(file.c_str(), &status);
    times.push_back(std::chrono::system_clock::from_time_t(status.st_ctim.tv_sec) +
                    std::chrono::microseconds(status.st_ctim.tv_nsec / 1000));
  }
  return times;
}

void wait_for_change(const std::vector<std::filesystem::path>& files, WallTime job_start) {
  // File times come from a coarse clock, so a save just after the start may be dated before it.
  constexpr auto kClockTick = 10ms;
  std::vector<WallTime> seen = change_times(files);
  const WallTime now = std::chrono::system_clock::now();
  bool changed = std::ranges::any_of(
      seen, [&](WallTime time) { return time >= job_start - kClockTick && time <= now; });
  // It waits for one quiet interval too, so as not to read a file that is half written.
  for (bool quiet = false; !changed || !quiet;) {
    std::this_thread::sleep_for(kPollInterval);
    throw_if_stopped();
    std::vector<WallTime> latest = change_times(files);
    quiet = latest == seen;
    changed = changed || !quiet;
    seen = std::move(latest);
  }
}

}  // namespace

void watch(Console& console, const std::function<void(Inputs&)>& job) {
  for (;;) {
    const WallTime start = std::chrono::system_clock::now();
    Inputs inputs;
    console.restart_clock();
    try {
      job(inputs);
    } catch (const Error& error) {
      console.report(error.diagnostics());
    }
    console.summary("watching " + count_of(std::ssize(inputs.paths()), "file") + "; Ctrl-C stops");
    wait_for_change(inputs.paths(), start);
  }
}

}  // namespace mode13::cli
