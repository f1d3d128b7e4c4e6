#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <utility>

namespace mode13::cli {
namespace {

/// A message that cannot be shown is no reason to fail the job.
void to_stderr(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Console::Console(bool quiet, bool json)
    : quiet_(quiet), json_(json), shows_bar_(!quiet && isatty(STDERR_FILENO) != 0) {}

Console::~Console() { clear_bar(); }

void Console::print(std::string_view text) {
  clear_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void Console::result(const Json& json) {
  gave_json_ = true;
  print(to_text(json, 2) + "\n");
}

void Console::summary(std::string_view line) {
  clear_bar();
  if (!quiet_) to_stderr(fmt::format("{}\n", line));
}

void Console::report(const Diagnostic& diagnostic) {
  clear_bar();
  if (!quiet_ || diagnostic.severity != Severity::kNote) to_stderr(to_string(diagnostic) + "\n");
}

void Console::report(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

void Console::progress(std::int64_t done, std::int64_t total) {
  constexpr double kSecondsBetweenBars = 0.1;
  constexpr std::int64_t kWidth = 30;
  if (!shows_bar_ || done <= 0 || done > total) return;
  const double now = seconds();
  if (bar_drawn_at_ > 0 && now - bar_drawn_at_ < kSecondsBetweenBars && done < total) return;
  const auto left = std::lround(now * static_cast<double>(total - done) / done);
  to_stderr(fmt::format("\r[{:<{}}] {}/{}  {}:{:02} left\x1b[K",
                        std::string(kWidth * done / total, '#'), kWidth, done, total, left / 60,
                        left % 60));
  bar_drawn_at_ = now;
  bar_visible_ = true;
}

void Console::clear_bar() {
  if (std::exchange(bar_visible_, false)) std::fputs("\r\x1b[K", stderr);
}

Listener Console::listener() {
  return {[this](std::int64_t done, std::int64_t total) { progress(done, total); },
          [this](const Diagnostic& diagnostic) { report(diagnostic); }};
}

void Console::report_written(const Written& written, const std::string& target, Size size) {
  // Standard output is taken if the pictures went there.
  if (!json_ || target == "-") {
    return summary(fmt::format("{}: {} of {}x{}, {}, in {:.2f} s",
                               target == "-" ? "standard output" : target,
                               count_of(written.frames, "frame"), size.width, size.height,
                               format_bytes(written.bytes), seconds()));
  }
  Json::Array files;
  for (const std::filesystem::path& file : written.files) files.emplace_back(file.string());
  result(Json::Object{{"ok", true},
                      {"frames", written.frames},
                      {"size", Json::Array{size.width, size.height}},
                      {"bytes", written.bytes},
                      {"files", std::move(files)}});
}

double Console::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Json to_json(const std::vector<Diagnostic>& diagnostics) {
  static constexpr std::array kSeverities{"note", "warning", "error"};
  Json::Array list;
  for (const auto& [severity, place, message] : diagnostics) {
    list.emplace_back(Json::Object{{"severity", kSeverities.at(static_cast<int>(severity))},
                                   {"file", place.file},
                                   {"line", place.line},
                                   {"column", place.column},
                                   {"key", place.key},
                                   {"message", message}});
  }
  return list;
}

std::string format_bytes(std::uint64_t bytes) {
  const auto count = static_cast<double>(bytes);
  if (count < 1e3) return count_of(static_cast<std::int64_t>(bytes), "byte");
  return count < 1e6 ? fmt::format("{:.1f} KB", count / 1e3)
                     : fmt::format("{:.1f} MB", count / 1e6);
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace mode13::cli
