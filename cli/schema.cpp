#include "command.hpp"
#include "mode13/scene.hpp"

namespace mode13::cli {
namespace {

class SchemaCommand final : public Command {
 public:
  About about() const override {
    return {"schema",
            "Print the JSON Schema of scenes, for editors",
            {"mode13 schema > mode13.schema.json"}};
  }
  void declare(Options& /*options*/) override {}

  ExitStatus run(Console& console) override {
    console.print(scene_schema());
    return kDone;
  }
};

}  // namespace

std::unique_ptr<Command> make_schema_command() { return std::make_unique<SchemaCommand>(); }

}  // namespace mode13::cli
