#include "command.hpp"

namespace mode13::cli {
namespace {

class ExportCommand final : public Command {
 public:
  About about() const override { return {"export", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("export is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace mode13::cli
