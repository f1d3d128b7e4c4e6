#include "core/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "mode13/image.hpp"

namespace mode13 {
namespace {

// A mesh with a million bad indices needs no million lines.
constexpr std::size_t kMaxReported = 100;
constexpr std::size_t kMaxListedChoices = 24;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
int edit_distance(std::string_view a, std::string_view b) {
  Grid<int> cost({static_cast<int>(a.size()) + 1, static_cast<int>(b.size()) + 1}, 0);
  for (int j = 0; j < cost.height(); ++j) {
    for (int i = 0; i < cost.width(); ++i) {
      int& best = cost.at(i, j) = std::max(i, j);
      if (i == 0 || j == 0) continue;
      best = std::min({cost.at(i - 1, j) + 1, cost.at(i, j - 1) + 1,
                       cost.at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, cost.at(i - 2, j - 2) + 1);
      }
    }
  }
  return cost.values().back();
}

}  // namespace

void Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::kError) ++error_count_;
  const bool first_error = diagnostic.severity == Severity::kError && error_count_ == 1;
  if (all_.size() >= kMaxReported && !first_error) return;
  if (std::ranges::find(all_, diagnostic) == all_.end()) all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(Place place, std::string message) {
  add({Severity::kError, std::move(place), std::move(message)});
}

void Diagnostics::warn(Place place, std::string message) {
  add({Severity::kWarning, std::move(place), std::move(message)});
}

bool Diagnostics::attempt(const Place& place, const std::function<void()>& work) {
  const int errors_before = error_count_;
  try {
    work();
  } catch (const Error& failure) {
    for (Diagnostic diagnostic : failure.diagnostics()) {
      const Place& own = diagnostic.place;
      if (own.line == 0 && own.key.empty()) {
        if (!own.file.empty() && own.file != place.file) {
          diagnostic.message = fmt::format("{}: {}", own.file, diagnostic.message);
        }
        diagnostic.place = place;
      }
      add(std::move(diagnostic));
    }
  }
  return error_count_ == errors_before;
}

void Diagnostics::throw_if_errors() const {
  if (error_count_ == 0) return;
  std::vector<Diagnostic> sorted = all_;
  std::ranges::stable_sort(sorted, {}, [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.place.file, diagnostic.place.line, diagnostic.place.column);
  });
  if (sorted.size() >= kMaxReported) {
    sorted.push_back(
        {Severity::kNote, {}, fmt::format("only the first {} are shown", kMaxReported)});
  }
  throw Error(std::move(sorted));
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
  const std::string typed = to_lower(word.substr(0, 64));
  // Counted in half edits, so that a tie goes to the word that starts the same.
  int best_distance = 2 * std::max(2, static_cast<int>(typed.size()) / 3 + 1);
  std::string_view best;
  for (const std::string_view choice : choices) {
    const std::string word_meant = to_lower(choice.substr(0, 64));
    const int distance = 2 * edit_distance(typed, word_meant) + (typed[0] == word_meant[0] ? 0 : 1);
    if (distance < best_distance) std::tie(best_distance, best) = std::pair(distance, choice);
  }
  if (!best.empty()) return fmt::format("did you mean \"{}\"?", best);
  if (choices.empty()) return "there is none to choose from";
  if (choices.size() > kMaxListedChoices) {
    return fmt::format("expected one such as {}", list_with_or(choices.first(3)));
  }
  return "expected " + list_with_or(choices);
}

}  // namespace mode13
