#include <fmt/format.h>

#include <utility>

#include "command.hpp"
#include "golden/frame_hashes.hpp"
#include "output/selection.hpp"
#include "scene_flags.hpp"
#include "selection.hpp"

namespace mode13::cli {
namespace {

class HashCommand final : public Command {
 public:
  About about() const override {
    return {"hash",
            "Print each frame's index and the XXH3-128 of its RGBA bytes",
            {"mode13 hash tunnel.json", "mode13 hash tunnel.json --select 0,10-12"}};
  }

  void declare(Options& options) override {
    options.argument("SCENE", "A scene or a model file", file_);
    selection_.declare(options);
    scene_.declare(options);
  }

  ExitStatus run(Console& console) override {
    constexpr std::size_t kBytesPerWrite = 1 << 14;
    const Scene scene = scene_.load(file_);
    console.report(scene.warnings());
    const Selection frames(scene, {.frames = selection_.frames(scene.info().frames)});
    std::string lines;
    Json::Array list;
    hash_frames(frames, [&](int index, Hash hash) {
      if (console.json()) {
        list.emplace_back(Json::Object{{"frame", frames.number(index)}, {"hash", hash.hex()}});
      } else {
        lines += fmt::format("{} {}\n", frames.number(index), hash.hex());
      }
      if (lines.size() >= kBytesPerWrite) console.print(std::exchange(lines, {}));
      console.progress(index + 1, frames.info().frames);
    });
    console.print(lines);
    if (console.json()) {
      const Size size = scene.info().size();
      console.result(Json::Object{{"ok", true},
                                  {"size", Json::Array{size.width, size.height}},
                                  {"frames", std::move(list)}});
    }
    return kDone;
  }

 private:
  std::string file_;
  SceneFlags scene_;
  FrameSelection selection_;
};

}  // namespace

std::unique_ptr<Command> make_hash_command() { return std::make_unique<HashCommand>(); }

}  // namespace mode13::cli
