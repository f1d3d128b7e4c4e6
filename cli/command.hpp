#pragma once

#include <memory>
#include <string>
#include <vector>

#include "console.hpp"
#include "options.hpp"

namespace mode13::cli {

enum ExitStatus { kDone = 0, kDifferent = 1, kFailed = 2 };

struct About {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual About about() const = 0;
  virtual void declare(Options& options) = 0;

  /// An `Error` that it throws is printed, and the status is `kFailed`.
  virtual ExitStatus run(Console& console) = 0;
};

std::unique_ptr<Command> make_render_command();
std::unique_ptr<Command> make_batch_command();
std::unique_ptr<Command> make_encode_command();
std::unique_ptr<Command> make_test_command();
std::unique_ptr<Command> make_diff_command();
std::unique_ptr<Command> make_hash_command();
std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_new_command();
std::unique_ptr<Command> make_schema_command();
std::unique_ptr<Command> make_export_command();
std::unique_ptr<Command> make_manual_command();

/// The options that every command takes.
struct CommonFlags {
  int threads = 0;
  bool quiet = false;
  bool json = false;

  void declare(Options& options);
};

/// A command with its options declared.
struct DeclaredCommand {
  std::unique_ptr<Command> command;
  Options options;
};

std::vector<DeclaredCommand> all_commands();

inline constexpr const char* kProgramSummary =
    "Draws classic software effects from a JSON scene, as PNG frames or a GIF";

}  // namespace mode13::cli
