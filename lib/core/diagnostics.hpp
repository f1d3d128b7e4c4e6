#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mode13/error.hpp"

namespace mode13 {

/// Collects faults, so that one run can report all of them.
class Diagnostics {
 public:
  void error(Place place, std::string message);
  void warn(Place place, std::string message);

  /// Runs `work` and records an `Error` that it throws. One with no line of its own is put at
  /// `place`, with the file that it names in front of its message. Returns whether all went well.
  bool attempt(const Place& place, const std::function<void()>& work);

  int error_count() const { return error_count_; }
  const std::vector<Diagnostic>& all() const { return all_; }
  void throw_if_errors() const;

 private:
  void add(Diagnostic diagnostic);

  std::vector<Diagnostic> all_;
  int error_count_ = 0;
};

/// `did you mean "repeats"?` if a choice is close to `word`, else `expected a, b or c`.
std::string suggest(std::string_view word, std::span<const std::string_view> choices);

}  // namespace mode13
