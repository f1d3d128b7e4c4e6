#include "codec/model/read_model.hpp"
#include "command.hpp"
#include "core/effect.hpp"
#include "mode13/sheet.hpp"
#include "output_flags.hpp"
#include "selection.hpp"
#include "watch.hpp"

namespace mode13::cli {
namespace {

class RenderCommand final : public Command {
 public:
  About about() const override {
    return {"render",
            "Draw a scene, or a turntable of a model file",
            {"mode13 render tunnel.json -o tunnel.gif",
             "mode13 render tunnel.json -o frames/ --size 1280x720 --set effect.twist=20",
             "mode13 render tunnel.json -o still.png --select 12",
             "mode13 render model.glb -o spin.gif",
             "mode13 render tunnel.json -o - --format y4m | ffmpeg -i - tunnel.mp4"}};
  }

  void declare(Options& options) override {
    options.argument("SCENE", "A scene, or an OBJ, glTF, GLB, 3DS, STL or PLY model", file_);
    declare_target(options, target_, output_);
    selection_.declare(options);
    scene_.declare(options);
    scene_.declare_sweep(options);
    options.flag("--sheet", "Write a sprite sheet and its atlas", sheet_);
    options.flag("--watch", "Draw again whenever the scene or one of its files changes", watch_);
    declare_output_flags(options, output_, &scene_);
  }

  ExitStatus run(Console& console) override {
    if (scene_.sweeps() && !sheet_) {
      throw Error("--sweep makes several variants; add --sheet, or use mode13 batch for files");
    }
    if (!scene_.up().empty() && !is_model_file(file_)) {
      throw Error("--up applies only to model files; in a scene, give the object a \"rotation\"");
    }
    output_.listener = console.listener();
    const auto job = [&](Inputs& inputs) {
      sheet_ ? render_sheet(console, inputs) : render(console, inputs);
    };
    if (watch_) watch(console, job);
    Inputs inputs;
    job(inputs);
    return kDone;
  }

 private:
  void render(Console& console, Inputs& inputs) {
    const Scene scene = scene_.load(file_, {}, inputs);
    console.report(scene.warnings());
    output_.frames = selection_.frames(scene.info().frames);
    console.report_written(write(scene, target_, output_), target_, scene.info().size());
  }

  void render_sheet(Console& console, Inputs& inputs) {
    const std::vector<Variant> variants = scene_.variants();
    SharedFraming framing;
    if (variants.size() > 1) {
      for (const Variant& variant : variants) scene_.load(file_, variant, inputs, &framing);
    }
    std::vector<SheetRow> rows;
    for (const Variant& variant : variants) {
      SharedFraming complete = framing;
      const auto scene = std::make_shared<Scene>(scene_.load(file_, variant, inputs, &complete));
      if (rows.empty()) console.report(scene->warnings());
      rows.push_back({variant.tag, scene});
    }
    const AnimationInfo& first = rows.front().animation->info();
    output_.frames = selection_.frames(first.frames);
    console.report_written(write_sheet(rows, target_, output_), target_, first.size());
  }

  std::string file_;
  std::string target_;
  bool sheet_ = false;
  bool watch_ = false;
  SceneFlags scene_;
  FrameSelection selection_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> make_render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace mode13::cli
