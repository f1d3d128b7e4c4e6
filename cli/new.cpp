#include "command.hpp"

namespace mode13::cli {
namespace {

class NewCommand final : public Command {
 public:
  About about() const override { return {"new", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("new is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_new_command() { return std::make_unique<NewCommand>(); }

}  // namespace mode13::cli
