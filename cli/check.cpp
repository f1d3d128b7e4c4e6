#include "command.hpp"

namespace mode13::cli {
namespace {

class CheckCommand final : public Command {
 public:
  About about() const override { return {"check", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("check is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace mode13::cli
