#include "golden/junit.hpp"

#include <fmt/format.h>

#include "batch/markup.hpp"

namespace mode13 {
namespace {

std::string junit_case(const TestResult& result) {
  const std::string start = fmt::format(
      R"(    <testcase classname="mode13" name="{}" file="{}" time="{:.3f}")",
      escape_markup(result.scene.name), escape_markup(result.scene.file.native()), result.seconds);
  if (result.ok()) return start + "/>\n";
  const std::string text = result.explain();
  return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{4}</{1}>\n    </testcase>\n",
                     start, result.verdict == Verdict::kError ? "error" : "failure",
                     name_of(result.verdict), escape_markup(text.substr(0, text.find('\n'))),
                     escape_markup(text));
}

}  // namespace

std::string junit_xml(const SuiteRun& run) {
  std::string body;
  double seconds = 0;
  for (const TestResult& result : run.results) {
    body += junit_case(result);
    seconds += result.seconds;
  }
  std::string notes;
  for (const std::string& name : run.orphans) notes += "golden with no scene: " + name + "\n";
  if (!notes.empty()) body += "    <system-err>" + escape_markup(notes) + "</system-err>\n";
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0} skipped="0">
{1}  </testsuite>
</testsuites>
)",
      fmt::format(R"(name="mode13" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                  run.results.size(), run.count(Verdict::kFailed) + run.count(Verdict::kMissing),
                  run.count(Verdict::kError), seconds),
      body);
}

}  // namespace mode13
