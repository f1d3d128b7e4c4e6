#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace mode13 {

/// Where something was written. Any part may be missing.
struct Place {
  std::string file;
  int line = 0;     ///< From 1.
  int column = 0;   ///< From 1, in characters.
  std::string key;  ///< A path such as `effect.objects.0.color`, as `--set` takes it.

  friend bool operator==(const Place&, const Place&) = default;
};

enum class Severity { kNote, kWarning, kError };

struct Diagnostic {
  Severity severity = Severity::kError;
  Place place;
  std::string message;

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// `tunnel.json:7:5: error: effect.reapeats: unknown key; did you mean "repeats"?`
std::string to_string(const Diagnostic& diagnostic);

/// What the library throws for bad input or a failed write. `what()` has a line a diagnostic.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message);
  Error(Place place, const std::string& message);
  explicit Error(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// Thrown by running work after `request_stop`.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace mode13
