#include "command.hpp"

namespace mode13::cli {
namespace {

class ManualCommand final : public Command {
 public:
  About about() const override { return {"manual", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("manual is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace mode13::cli
