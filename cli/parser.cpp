#include "parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "mode13/runtime.hpp"

namespace mode13::cli {
namespace {

std::string version_text() {
  std::string text = fmt::format("mode13 {}\nvector targets:", version());
  for (const std::string& target : simd_targets()) text += " " + target;
  return text;
}

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

/// Values are handed over after parsing, in the order given, so that later ones win and every
/// bad one is reported.
class Arguments {
 public:
  void add(CLI::App& app, const Option& option) {
    CLI::Option* added = nullptr;
    if (option.value_name.empty()) {
      added = app.add_flag(option.names, option.help);
    } else {
      added = app.add_option(option.names, CLI::callback_t(), option.help);
      added->type_name(option.positional() && option.choices.empty() ? "" : option.value_name);
      if (option.positional() && option.repeats) added->expected(1, -1)->allow_extra_args();
    }
    added->required(option.required);
    if (!option.positional() || option.repeats) added->take_all();
    options_[added] = &option;
  }

  void deliver(const CLI::App& app) {
    std::map<const CLI::Option*, std::size_t> delivered;
    Diagnostics diagnostics;
    for (const CLI::Option* given : app.parse_order()) {
      const Option& option = *options_.at(given);
      diagnostics.attempt({.key = std::string(split(option.names, ',').back())},
                          [&] { option.accept(given->results().at(delivered[given]++)); });
    }
    diagnostics.throw_if_errors();
  }

 private:
  std::map<const CLI::Option*, const Option*> options_;
};

std::string explain_extra(const CLI::App& app, const std::string& word) {
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  const bool is_command = !known.empty() && !word.starts_with('-');
  if (!is_command && !word.starts_with('-')) return fmt::format("unexpected argument \"{}\"", word);
  if (!is_command && !known.empty()) return fmt::format("put {} after the command", word);
  if (!is_command) {
    known.clear();
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
  }
  const std::string name = word.substr(0, word.find('='));
  const std::string mend = suggest(name, std::vector<std::string_view>(known.begin(), known.end()));
  return fmt::format("unknown {} \"{}\"; {}", is_command ? "command" : "option", name,
                     is_command || mend.ends_with('?') ? mend : "--help lists the options");
}

}  // namespace

Command* parse_arguments(int argc, char** argv, std::span<DeclaredCommand> commands,
                         const Options& common) {
  CLI::App app(kProgramSummary, "mode13");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", version_text);
  Arguments arguments;
  for (const auto& [command, options] : commands) {
    const About about = command->about();
    CLI::App* parser = app.add_subcommand(about.name, about.summary);
    parser->footer(examples_text(about.examples));
    for (const Option& option : options.all()) arguments.add(*parser, option);
    for (const Option& option : common.all()) arguments.add(*parser, option);
  }
  app.footer(examples_text({"mode13 new tunnel -o tunnel.json",
                            "mode13 render tunnel.json -o tunnel.gif", "mode13 render --help"}));

  std::string fault;
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& failure) {
    fault = failure.what();
  }
  const CLI::App* chosen = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
  for (const CLI::App* parser : {static_cast<const CLI::App*>(&app), chosen}) {
    for (const std::string& extra : parser->remaining()) {
      if (extra != "--") throw Error(explain_extra(*parser, extra));
    }
  }
  if (chosen == &app) throw Error("a command is needed\n\n" + app.help());
  if (!fault.empty())
    throw Error(fmt::format("{}; see mode13 {} --help", fault, chosen->get_name()));
  arguments.deliver(*chosen);
  const auto named = [&](const DeclaredCommand& declared) {
    return declared.command->about().name == chosen->get_name();
  };
  return std::ranges::find_if(commands, named)->command.get();
}

}  // namespace mode13::cli
