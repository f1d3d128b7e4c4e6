#include "command.hpp"

namespace mode13::cli {
namespace {

class DiffCommand final : public Command {
 public:
  About about() const override { return {"diff", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("diff is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace mode13::cli
