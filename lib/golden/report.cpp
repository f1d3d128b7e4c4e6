#include "golden/report.hpp"

#include <fmt/format.h>

#include "batch/markup.hpp"
#include "core/parallel.hpp"
#include "golden/report_assets.hpp"
#include "golden/report_frame.hpp"

namespace mode13 {
namespace {

constexpr std::size_t kPictureBudget = 20'000'000;
constexpr std::size_t kMostViewers = 100;
constexpr std::size_t kMostSteps = 24;  ///< In one viewer.
constexpr std::size_t kMostListed = 2000;

/// The frames to step through: first those that can be shown beside a stored picture.
std::vector<FrameDifference> frames_to_show(const Comparison& comparison,
                                            const std::optional<Golden>& golden) {
  if (comparison.frames.empty()) return {{0}};
  std::vector<FrameDifference> stored;
  std::vector<FrameDifference> others;
  for (const FrameDifference& frame : comparison.frames) {
    (golden && golden->pictures.contains(frame.frame) ? stored : others).push_back(frame);
  }
  std::vector<FrameDifference> chosen;
  for (const std::vector<FrameDifference>& frames : {stored, others}) {
    const std::size_t count = std::min(frames.size(), kMostSteps - chosen.size());
    for (std::size_t i = 0; i < count; ++i) chosen.push_back(frames[i * frames.size() / count]);
  }
  return chosen;
}

/// Takes frames until it has passed `budget` bytes.
std::string viewer(const TestResult& result, const SuiteOptions& options, std::size_t budget) {
  const std::filesystem::path folder = options.goldens / result.scene.name;
  const std::optional<Golden> golden = read_golden(folder);
  Inputs inputs;
  const Scene scene = options.load(result.scene.file, {}, inputs);
  std::string steps;
  for (const FrameDifference& frame : frames_to_show(result.comparison, golden)) {
    if (steps.size() > budget) break;
    throw_if_stopped();
    std::optional<Image> expected;
    if (golden && golden->pictures.contains(frame.frame)) {
      expected = read_golden_picture(folder, *golden, frame.frame);
    }
    steps += report_frame(expected, scene.frame(frame.frame), options.tolerance,
                          result.comparison.frames.empty() ? "frame 0" : describe(frame));
  }
  return fmt::format("<div class=\"viewer\" tabindex=\"0\">{}{}</div>", kReportControls, steps);
}

std::string badge(Verdict verdict, std::string_view text) {
  return fmt::format("<span class=\"badge {}\">{}</span>", name_of(verdict), text);
}

std::string failure_cards(const SuiteRun& run, const SuiteOptions& options) {
  std::size_t viewers_left = std::min<std::size_t>(
      kMostViewers, run.count(Verdict::kFailed) + run.count(Verdict::kMissing));
  std::size_t spent = 0;
  std::size_t listed = 0;
  std::string cards;
  for (const TestResult& result : run.results) {
    if (result.ok()) continue;
    if (++listed > kMostListed) return cards + "<p>More failed than this page lists.</p>\n";
    std::string pictures;
    if (result.verdict != Verdict::kError) {
      pictures = "<p class=\"dim\">For its pictures, report on fewer scenes.</p>";
    }
    if (result.verdict != Verdict::kError && viewers_left > 0 && spent < kPictureBudget) {
      try {
        pictures = viewer(result, options, (kPictureBudget - spent) / viewers_left--);
      } catch (const Error& error) {
        pictures = "<pre>" + escape_markup(error.what()) + "</pre>";
      }
      spent += pictures.size();
    }
    cards += fmt::format(
        "<section class=\"card\"><h2>{}{}<span class=\"dim\">{}</span></h2>\n"
        "<pre>{}</pre>\n{}</section>\n",
        badge(result.verdict, name_of(result.verdict)), escape_markup(result.scene.name),
        escape_markup(result.scene.file.native()), escape_markup(result.explain()), pictures);
  }
  return cards;
}

std::string name_list(std::string_view title, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  std::string items;
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    items += "<li>" + escape_markup(names[i]) + "</li>\n";
  }
  if (names.size() > kMostListed) items += "<li>&hellip;</li>\n";
  return fmt::format(
      "<details class=\"card\" open><summary>{} ({})</summary><ul>\n{}</ul></details>\n", title,
      names.size(), items);
}

}  // namespace

std::string report_page(const SuiteRun& run, const SuiteOptions& options) {
  std::string counts;
  for (const Verdict verdict : kVerdicts) {
    const int count = run.count(verdict);
    if (count > 0) counts += badge(verdict, fmt::format("{} {}", count, name_of(verdict)));
  }
  std::string body = fmt::format("<p>{}</p>\n", counts.empty() ? run.tally() : counts);
  body += failure_cards(run, options);
  body += name_list("Goldens with no scene", run.orphans);
  for (const auto& [verdict, title] :
       {std::pair(Verdict::kUpdated, "Updated"), std::pair(Verdict::kUnchanged, "Unchanged"),
        std::pair(Verdict::kPassed, "Passed")}) {
    std::vector<std::string> names;
    for (const TestResult& result : run.results) {
      if (result.verdict == verdict) names.push_back(result.scene.name);
    }
    body += name_list(title, names);
  }
  body += kReportScript;
  return html_page("Golden tests", kReportStyle, body);
}

}  // namespace mode13
