#include <fmt/format.h>

#include <algorithm>

#include "codec/picture_paths.hpp"
#include "command.hpp"
#include "mode13/pictures.hpp"
#include "mode13/sheet.hpp"
#include "output_flags.hpp"
#include "selection.hpp"

namespace mode13::cli {
namespace {

/// A shell's `*.png` gives 1, 10, 2. The order given is kept, as it may be meant.
void warn_of_glob_order(const std::vector<std::string>& paths, Console& console) {
  const auto next = std::ranges::is_sorted_until(paths, naturally_before);
  if (next == paths.end() || !std::ranges::is_sorted(paths)) return;
  console.report({Severity::kWarning,
                  {},
                  fmt::format("{} comes before {}, as given; name their folder to have them in "
                              "order of number",
                              next[-1], *next)});
}

class EncodeCommand final : public Command {
 public:
  About about() const override {
    return {"encode",
            "Write existing pictures, a folder of them or an animation as any output",
            {"mode13 encode frames/ -o clip.gif --fps 30",
             "mode13 encode clip.gif -o smaller.gif --max-size 256KB",
             "mode13 encode clip.gif -o frames/",
             "mode13 encode walk.gif -o sheet.png --sheet --scale 2"}};
  }

  void declare(Options& options) override {
    options.arguments("PATH", "PNG, APNG, JPEG, GIF, BMP or TGA files, or folders of them", paths_);
    declare_target(options, target_, output_);
    options.add("--fps", "RATE",
                "Frames a second. Left out: an animation's own timing, and 25 for stills",
                [this](const std::string& text) { fps_ = parse_frame_rate(text); });
    options.integer("--scale", "Enlarge each pixel to a block of this side", 1, 64,
                    [this](int side) {
                      scale_ = {side, side};
                    });
    selection_.declare(options);
    options.flag("--sheet", "Write a sprite sheet and its atlas", sheet_);
    declare_output_flags(options, output_, nullptr);
  }

  ExitStatus run(Console& console) override {
    warn_of_glob_order(paths_, console);
    const auto pictures = open_pictures({paths_.begin(), paths_.end()}, fps_, scale_);
    output_.listener = console.listener();
    output_.frames = selection_.frames(pictures->info().frames);
    const std::vector<SheetRow> rows{{"", pictures}};
    const Written written =
        sheet_ ? write_sheet(rows, target_, output_) : write(*pictures, target_, output_);
    console.report_written(written, target_, pictures->info().size());
    return kDone;
  }

 private:
  std::vector<std::string> paths_;
  std::string target_;
  std::optional<Fraction> fps_;
  Scale scale_;
  bool sheet_ = false;
  FrameSelection selection_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> make_encode_command() { return std::make_unique<EncodeCommand>(); }

}  // namespace mode13::cli
