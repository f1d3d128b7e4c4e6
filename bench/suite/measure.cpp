#include "measure.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <limits>

#include "core/files.hpp"
#include "mode13/error.hpp"

namespace mode13::bench {
namespace {

double run_once(std::string command) {
  std::fflush(stdout);
  std::string shell = "sh";
  std::string flag = "-c";
  char* arguments[] = {shell.data(), flag.data(), command.data(), nullptr};
  int status = -1;
  const double seconds = best_seconds(1, [&] {
    pid_t child = 0;
    if (posix_spawnp(&child, "sh", nullptr, nullptr, arguments, environ) != 0) return;
    waitpid(child, &status, 0);
  });
  if (status != 0) throw Error("this failed: " + command);
  return seconds;
}

}  // namespace

double best_seconds(int runs, const std::function<void()>& work) {
  double best = std::numeric_limits<double>::max();
  for (int i = 0; i < runs; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count());
  }
  return best;
}

double run(const std::string& command, int runs, const std::string& before) {
  double best = std::numeric_limits<double>::max();
  for (int i = 0; i < runs; ++i) {
    if (!before.empty()) run_once(before);
    best = std::min(best, run_once(command));
  }
  return best;
}

std::pair<double, double> race(int rounds, const std::function<double()>& first,
                               const std::function<double()>& second) {
  std::pair best{first(), second()};
  for (int i = 1; i < rounds; ++i) {
    best = {std::min(best.first, first()), std::min(best.second, second())};
  }
  return best;
}

double peak_megabytes(const std::string& command) {
  // A child of this process would start from its peak, so a small one stands between.
  run("env time --format=%M --output=peak.txt " + command);
  return std::stod(Inputs().read_text("peak.txt")) * 1024 / 1e6;
}

double drawing_seconds(const Animation& animation, int frames, int runs) {
  Image image = animation.frame(0);
  const auto draw = [&] {
    for (int i = 0; i < frames; ++i) animation.frame(i * animation.info().frames / frames, image);
  };
  return best_seconds(runs, draw) / frames;
}

double bytes_of(const std::filesystem::path& path) {
  if (!is_directory(path)) return static_cast<double>(file_size(path));
  double bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path)) bytes += bytes_of(entry);
  return bytes;
}

}  // namespace mode13::bench
