#include "command.hpp"

namespace mode13::cli {
namespace {

class TestCommand final : public Command {
 public:
  About about() const override { return {"test", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("test is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_test_command() { return std::make_unique<TestCommand>(); }

}  // namespace mode13::cli
