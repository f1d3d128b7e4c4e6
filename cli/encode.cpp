#include "command.hpp"

namespace mode13::cli {
namespace {

class EncodeCommand final : public Command {
 public:
  About about() const override { return {"encode", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("encode is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_encode_command() { return std::make_unique<EncodeCommand>(); }

}  // namespace mode13::cli
