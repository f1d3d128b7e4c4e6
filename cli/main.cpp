#include <csignal>

#include "mode13/runtime.hpp"
#include "parser.hpp"

namespace mode13::cli {
namespace {

volatile std::sig_atomic_t stopping_signal = 0;

/// Work unwinds and removes its unfinished files. A second signal ends the process at once.
void on_stop_signal(int signal) {
  stopping_signal = signal;
  request_stop();
  std::signal(signal, SIG_DFL);
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that nohup or a shell's background job ignores stays ignored.
    if (std::signal(signal, on_stop_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A closed pipe or a file size limit is then an ordinary failed write.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

ExitStatus fail(Console& console, const Error& error) {
  console.report(error.diagnostics());
  if (!console.json() || console.gave_json()) return kFailed;
  try {
    console.result(Json::Object{{"ok", false}, {"messages", to_json(error.diagnostics())}});
  } catch (const Error& unwritten) {
    console.report(unwritten.diagnostics());
  }
  return kFailed;
}

ExitStatus run_program(int argc, char** argv) {
  CommonFlags common;
  std::optional<Console> console(std::in_place, false, false);
  try {
    Options common_options;
    common.declare(common_options);
    std::vector<DeclaredCommand> commands = all_commands();
    Command* command = parse_arguments(argc, argv, commands, common_options);
    if (command == nullptr) return kDone;
    console.emplace(common.quiet, common.json);
    ExitStatus status = kDone;
    with_threads(common.threads, [&] { status = command->run(*console); });
    return status;
  } catch (const Interrupted&) {
    return kFailed;
  } catch (const Error& error) {
    return fail(*console, error);
  } catch (const std::bad_alloc&) {
    return fail(*console, Error("out of memory; try fewer --threads or a smaller size"));
  } catch (const std::exception& failure) {
    return fail(*console, Error(failure.what()));
  }
}

}  // namespace
}  // namespace mode13::cli

int main(int argc, char** argv) {
  mode13::cli::handle_signals();
  const int status = mode13::cli::run_program(argc, argv);
  // Dying by the signal tells a calling script to stop as well.
  if (mode13::cli::stopping_signal != 0) std::raise(mode13::cli::stopping_signal);
  return status;
}
