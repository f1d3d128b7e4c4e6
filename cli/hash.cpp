#include "command.hpp"

namespace mode13::cli {
namespace {

class HashCommand final : public Command {
 public:
  About about() const override { return {"hash", "Not built yet", {}}; }
  void declare(Options& /*options*/) override {}
  ExitStatus run(Console& /*console*/) override { throw Error("hash is not built yet"); }
};

}  // namespace

std::unique_ptr<Command> make_hash_command() { return std::make_unique<HashCommand>(); }

}  // namespace mode13::cli
