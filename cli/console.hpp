#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "mode13/output.hpp"
#include "params/json.hpp"

namespace mode13::cli {

/// Results go to standard output; progress, warnings and errors to standard error.
/// Calls must not overlap.
class Console {
 public:
  Console(bool quiet, bool json);
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Whether the command should give its result to `result` as JSON rather than as text.
  bool json() const { return json_; }
  bool quiet() const { return quiet_; }
  bool gave_json() const { return gave_json_; }

  /// Writes `text` as it is. Throws if standard output does not take it.
  void print(std::string_view text);
  void result(const Json& json);

  /// A line for a person, on standard error, unless quiet.
  void summary(std::string_view line);
  void report(const Diagnostic& diagnostic);
  void report(const std::vector<Diagnostic>& diagnostics);

  /// Shows a bar with the time left, on a terminal only.
  void progress(std::int64_t done, std::int64_t total);
  Listener listener();

  /// Says what a render or an encode wrote to `target`, in text or JSON.
  void report_written(const Written& written, const std::string& target, Size size);

  double seconds() const;
  void restart_clock() { start_ = std::chrono::steady_clock::now(); }

 private:
  void clear_bar();

  bool quiet_;
  bool json_;
  bool gave_json_ = false;
  bool shows_bar_;
  bool bar_visible_ = false;
  double bar_drawn_at_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Json to_json(const std::vector<Diagnostic>& diagnostics);

/// `12.3 KB`, with 1,000 bytes to the KB.
std::string format_bytes(std::uint64_t bytes);

/// `1 frame`, `2 frames`.
std::string count_of(std::int64_t count, std::string_view noun);

}  // namespace mode13::cli
