#include "command.hpp"

namespace mode13::cli {
namespace {

class BatchCommand final : public Command {
 public:
  About about() const override { return {"batch", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("batch is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_batch_command() { return std::make_unique<BatchCommand>(); }

}  // namespace mode13::cli
