#include "command.hpp"

#include "mode13/runtime.hpp"

namespace mode13::cli {

void CommonFlags::declare(Options& options) {
  constexpr int kMaxThreads = 1024;
  options.integer("--threads", "Threads to use; one a core if left out. Never changes the output",
                  1, kMaxThreads, [this](int count) { threads = count; });
  options.add("--simd", "NAME",
              "Vector instructions to use, of those that --version lists. Never changes the output",
              use_simd);
  options.flag("-q,--quiet", "No progress, notes or summary", quiet);
  options.flag("--json", "Results as JSON on standard output, for a program to read", json);
}

std::vector<DeclaredCommand> all_commands() {
  std::vector<DeclaredCommand> commands;
  for (const auto make :
       {make_render_command, make_batch_command, make_encode_command, make_test_command,
        make_diff_command, make_hash_command, make_check_command, make_new_command,
        make_schema_command, make_export_command, make_manual_command}) {
    commands.push_back({make()});
    commands.back().command->declare(commands.back().options);
  }
  return commands;
}

}  // namespace mode13::cli
