#include "mode13/error.hpp"

#include <fmt/format.h>

#include <array>

namespace mode13 {
namespace {

std::string join_lines(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += (text.empty() ? "" : "\n") + to_string(diagnostic);
  }
  return text;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  static constexpr std::array kSeverities{"note", "warning", "error"};
  const Place& place = diagnostic.place;
  std::string text = place.file;
  if (place.line > 0) text += fmt::format(":{}", place.line);
  if (place.column > 0) text += fmt::format(":{}", place.column);
  if (!text.empty()) text += ": ";
  text += fmt::format("{}: ", kSeverities.at(static_cast<std::size_t>(diagnostic.severity)));
  if (!place.key.empty()) text += place.key + ": ";
  return text + diagnostic.message;
}

Error::Error(const std::string& message) : Error(Place{}, message) {}

Error::Error(Place place, const std::string& message)
    : Error(std::vector<Diagnostic>{{Severity::kError, std::move(place), message}}) {}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(join_lines(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace mode13
