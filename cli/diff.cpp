#include "golden/diff.hpp"

#include <fmt/format.h>

#include "command.hpp"
#include "comparing.hpp"
#include "core/limits.hpp"
#include "output/destination.hpp"

namespace mode13::cli {
namespace {

/// Pictures below a folder of frames are not compared, and "the same" must not seem to cover them.
void warn_of_subfolders(const std::string& path, Console& console) {
  std::error_code code;
  for (const auto& entry : std::filesystem::directory_iterator(path, code)) {
    if (entry.path().filename().native().starts_with('.') || !entry.is_directory(code)) continue;
    return console.report({Severity::kWarning, {path}, "the folders inside it are not compared"});
  }
}

class DiffCommand final : public Command {
 public:
  About about() const override {
    return {"diff",
            "Compare two pictures, animations or folders of frames",
            {"mode13 diff old.png new.png -o difference.png",
             "mode13 diff frames/ clip.gif --tolerance 8"}};
  }

  void declare(Options& options) override {
    options.argument("A", "What is expected: a picture, an animation or a folder of frames", a_);
    options.argument("B", "What to compare with it", b_);
    options.text(
        "-o,--output", "DIFF",
        "Show the differences: the worst frame in a still, or all in a GIF, APNG or folder",
        target_);
    declare_tolerance(options, tolerance_);
    options.add("--fps", "RATE", "The rate of a folder's frames, so that timing is compared too",
                [this](const std::string& text) { fps_ = parse_frame_rate(text); });
  }

  ExitStatus run(Console& console) override {
    Footage a = open_footage(a_, fps_);
    Diff diff(std::move(a), open_footage(b_, fps_), tolerance_);
    for (const std::string& path : {a_, b_}) warn_of_subfolders(path, console);
    const Comparison comparison = diff.compare(console.listener());
    if (!target_.empty()) write_picture(diff, console);

    if (console.json()) {
      Json result = Json::Object{{"ok", comparison.same()}, {"pixels", comparison.total().pixels}};
      add_comparison(comparison, result);
      console.result(result);
    } else if (comparison.same()) {
      console.summary(
          fmt::format("{} and {} are the same{}", a_, b_,
                      tolerance_ == 0 ? "" : fmt::format(" within a tolerance of {}", tolerance_)));
    } else {
      console.print(fmt::format("{} and {} differ\n", a_, b_));
      for (const std::string& line : comparison.describe()) console.print("  " + line + "\n");
    }
    return comparison.same() ? kDone : kDifferent;
  }

 private:
  void write_picture(const Diff& diff, Console& console) const {
    const Size size = diff.info().size();
    check_picture_size("the difference picture", size.width, size.height);
    OutputOptions output{.listener = console.listener()};
    const Destination destination = parse_destination(target_, {}, diff.info().frames);
    if (is_still(destination.format) && !destination.numbered) {
      output.frames = std::vector{diff.worst_frame()};
    }
    write(diff, target_, output);
  }

  std::string a_;
  std::string b_;
  std::string target_;
  int tolerance_ = 0;
  std::optional<Fraction> fps_;
};

}  // namespace

std::unique_ptr<Command> make_diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace mode13::cli
