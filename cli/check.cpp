#include <fmt/format.h>

#include "command.hpp"
#include "scene/loop_check.hpp"
#include "scene_flags.hpp"

namespace mode13::cli {
namespace {

class CheckCommand final : public Command {
 public:
  About about() const override {
    return {"check",
            "Report every error in scenes and their files, and whether loops close",
            {"mode13 check tunnel.json", "mode13 check scenes/*.json --json"}};
  }

  void declare(Options& options) override {
    options.arguments("SCENE", "Scenes or model files", files_);
    scene_.declare(options);
  }

  ExitStatus run(Console& console) override {
    Json::Array results;
    bool all_sound = true;
    for (const std::string& file : files_) {
      std::vector<Diagnostic> messages;
      Json result = Json::Object{{"file", file}, {"ok", true}};
      std::string verdict;
      try {
        const Scene scene = scene_.load(file);
        scene.frame(0);
        messages = check_loop(scene);
        const bool loops = scene.info().frames > 1 && scene.info().plays == kForever;
        const Size size = scene.info().size();
        verdict = fmt::format("{}: ok, {} of {}x{}", file, count_of(scene.info().frames, "frame"),
                              size.width, size.height);
        if (loops) verdict += messages.empty() ? ", and the loop closes" : ", but the loop jumps";
        if (loops) result["loop_closes"] = messages.empty();
        result["frames"] = scene.info().frames;
        result["size"] = Json::Array{size.width, size.height};
        messages.insert(messages.begin(), scene.warnings().begin(), scene.warnings().end());
      } catch (const Error& error) {
        messages = error.diagnostics();
        result["ok"] = all_sound = false;
      }
      console.report(messages);
      if (!verdict.empty() && !console.json() && !console.quiet()) console.print(verdict + "\n");
      result["messages"] = to_json(messages);
      results.push_back(std::move(result));
    }
    if (console.json()) console.result(Json::Object{{"ok", all_sound}, {"scenes", results}});
    return all_sound ? kDone : kFailed;
  }

 private:
  std::vector<std::string> files_;
  SceneFlags scene_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace mode13::cli
