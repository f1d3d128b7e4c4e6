#include <fmt/format.h>

#include "command.hpp"
#include "comparing.hpp"
#include "golden/junit.hpp"
#include "golden/report.hpp"
#include "output/atomic_file.hpp"
#include "output/input_guard.hpp"
#include "scene_loader.hpp"
#include "selection.hpp"

namespace mode13::cli {
namespace {

void print_test_result(const TestResult& result, Console& console) {
  console.report(result.messages);
  const bool is_news = !result.ok() || (result.verdict == Verdict::kUpdated && !console.quiet());
  if (console.json() || !is_news) return;
  std::string text = fmt::format("{}: {}\n", result.scene.file.string(), name_of(result.verdict));
  for (const std::string& line : result.comparison.describe()) text += "  " + line + "\n";
  console.print(text);
}

Json suite_json(const SuiteRun& run, bool ok) {
  Json json = Json::Object{{"ok", ok}};
  for (const Verdict verdict : kVerdicts) json[name_of(verdict)] = run.count(verdict);
  Json::Array scenes;
  for (const TestResult& result : run.results) {
    Json& scene = scenes.emplace_back(Json::Object{{"name", result.scene.name},
                                                   {"file", result.scene.file.string()},
                                                   {"status", name_of(result.verdict)}});
    add_comparison(result.comparison, scene);
    scene["messages"] = to_json(result.messages);
  }
  json["scenes"] = std::move(scenes);
  json["orphans"] = Json::Array(run.orphans.begin(), run.orphans.end());
  return json;
}

class TestCommand final : public Command {
 public:
  About about() const override {
    return {"test",
            "Check every frame of scenes against their goldens",
            {"mode13 test scenes --golden goldens --update",
             "mode13 test scenes --golden goldens --report report --junit junit.xml"}};
  }

  void declare(Options& options) override {
    options.arguments("PATH", "Scenes, and folders to search for them", paths_);
    options.text("--golden", "DIR", "Where the goldens are", goldens_).required = true;
    options.flag("--update", "Write the goldens that are missing or differ", suite_.update);
    options.choice("--keep", "With --update: which frames to store as pictures", {"few", "all"},
                   [this](int index) { suite_.keep = static_cast<Keep>(index); });
    declare_tolerance(options, suite_.tolerance);
    options.text("--report", "DIR", "Write index.html there, with pictures of what failed",
                 report_);
    options.text("--junit", "FILE", "Write the results as JUnit XML", junit_);
    options.flag("--models", "Also test the model files in folders, as turntables", models_);
    shard_.declare(options, "scenes");
    scene_.declare(options);
  }

  ExitStatus run(Console& console) override {
    if (goldens_.empty()) throw Error("--golden: the folder has no name");
    suite_.goldens = goldens_;
    if (suite_.tolerance > 0 && !suite_.keep) suite_.keep = Keep::kAll;
    suite_.load = loader_for(scene_);
    suite_.on_result = [&](const TestResult& result) { print_test_result(result, console); };
    suite_.on_progress = console.listener().on_progress;
    const std::vector<SceneFile> all = find_scenes({paths_.begin(), paths_.end()}, models_);
    const SuiteRun run = run_suite(all, shard_.take(all), suite_);

    report_orphans(run, console);
    write_reports(run, console);
    const bool ok = std::ranges::all_of(run.results, &TestResult::ok);
    if (console.json()) console.result(suite_json(run, ok));
    console.summary(fmt::format("{}, in {:.2f} s", run.tally(), console.seconds()));
    if (run.count(Verdict::kError) > 0) return kFailed;
    return ok ? kDone : kDifferent;
  }

 private:
  void report_orphans(const SuiteRun& run, Console& console) const {
    // Whoever names single scenes knows that there are others.
    const bool searched = std::ranges::any_of(
        paths_, [](const std::string& path) { return std::filesystem::is_directory(path); });
    for (const std::string& name : run.orphans) {
      console.report({searched ? Severity::kWarning : Severity::kNote,
                      {(suite_.goldens / name).string()},
                      "this golden has no scene in this run; delete it if its scene is gone"});
    }
  }

  void write_reports(const SuiteRun& run, Console& console) const {
    if (junit_.empty() && report_.empty()) return;
    const InputGuard inputs(run.inputs);
    if (!junit_.empty()) {
      inputs.check(junit_);
      write_file(junit_, junit_xml(run));
    }
    if (!report_.empty()) {
      const std::filesystem::path page = std::filesystem::path(report_) / "index.html";
      inputs.check(page);
      write_file(page, report_page(run, suite_));
      console.summary("report: " + page.string());
    }
  }

  std::vector<std::string> paths_;
  std::string goldens_;
  std::string report_;
  std::string junit_;
  bool models_ = false;
  Shard shard_;
  SceneFlags scene_;
  SuiteOptions suite_;
};

}  // namespace

std::unique_ptr<Command> make_test_command() { return std::make_unique<TestCommand>(); }

}  // namespace mode13::cli
