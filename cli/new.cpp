#include <array>

#include "command.hpp"
#include "output/atomic_file.hpp"

namespace mode13::cli {
namespace {

struct Starter {
  const char* effect;
  std::string_view scene;
};

constexpr std::array kStarters{
#include "starters.inc"
};

class NewCommand final : public Command {
 public:
  About about() const override {
    return {
        "new", "Write a starter scene", {"mode13 new tunnel -o tunnel.json", "mode13 new mesh"}};
  }

  void declare(Options& options) override {
    std::vector<std::string> effects(kStarters.size());
    std::ranges::transform(kStarters, effects.begin(), &Starter::effect);
    options
        .choice("EFFECT", "The effect that it shows", effects,
                [this](int index) { scene_ = kStarters.at(index).scene; })
        .required = true;
    options.text("-o,--output", "FILE", "Where to write it; standard output if left out", target_);
    options.flag("--force", "Replace the file if it exists", force_);
  }

  ExitStatus run(Console& console) override {
    if (target_ == "-") {
      console.print(scene_);
      return kDone;
    }
    // Unlike a picture, a scene that has been edited cannot be made again.
    if (!force_ && std::filesystem::is_regular_file(target_) &&
        std::filesystem::file_size(target_) > 0) {
      throw Error({target_}, "exists already; choose another name, or add --force to replace it");
    }
    write_file(target_, scene_);
    if (console.json()) console.result(Json::Object{{"ok", true}, {"files", Json::Array{target_}}});
    console.summary(target_ + ": written; draw it with mode13 render");
    return kDone;
  }

 private:
  std::string_view scene_;
  std::string target_ = "-";
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> make_new_command() { return std::make_unique<NewCommand>(); }

}  // namespace mode13::cli
