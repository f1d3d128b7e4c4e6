#include <fmt/format.h>

#include "command.hpp"
#include "core/text.hpp"
#include "mode13/runtime.hpp"
#include "mode13/scene.hpp"
#include "params/reference.hpp"

namespace mode13::cli {
namespace {

constexpr const char* kExitStatuses =
    "0 when done; 1 when pictures differ or a golden is missing; 2 on any error.";

std::string with_escapes(std::string_view text, std::string_view specials) {
  std::string escaped;
  for (const char c : text) {
    if (specials.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string spelling_of(const Option& option) {
  std::string text;
  for (const std::string_view name : split(option.names, ',')) {
    text += fmt::format("{}{}", text.empty() ? "" : ", ", name);
  }
  if (option.positional() && option.choices.empty()) return text + (option.repeats ? "..." : "");
  return option.value_name.empty() ? text : fmt::format("{} {}", text, option.value_name);
}

/// Calls `section` for each command, and last for the options that they share.
void for_each_section(const std::function<void(const About&, const Options&)>& section) {
  for (const auto& [command, options] : all_commands()) section(command->about(), options);
  Options common;
  CommonFlags flags;
  flags.declare(common);
  section({"every command", "Options that all the commands take"}, common);
}

std::string commands_page() {
  std::string page = fmt::format(
      "# The command line\n\nAs `mode13 manual commands` prints it. Results go to standard output; "
      "progress, warnings and errors to\nstandard error. The exit status is {}\n",
      kExitStatuses);
  for_each_section([&](const About& about, const Options& options) {
    page += fmt::format("\n## {}\n\n{}.\n", about.name, about.summary);
    if (!about.examples.empty()) page += "\n```text\n";
    for (const std::string& example : about.examples) page += example + "\n";
    if (!about.examples.empty()) page += "```\n";
    if (!options.all().empty()) page += "\n| option | meaning |\n|---|---|\n";
    for (const Option& option : options.all()) {
      page += fmt::format("| `{}` | {} |\n", with_escapes(spelling_of(option), "|"),
                          with_escapes(option.help, "|*"));
    }
  });
  return page;
}

std::string man_page() {
  const auto roff = [](std::string_view text) { return "\\&" + with_escapes(text, "-\\"); };
  std::string page = fmt::format(
      ".TH MODE13 1 \"\" \"mode13 {}\"\n.SH NAME\nmode13 \\- {}\n.SH SYNOPSIS\n.B mode13\n"
      ".I COMMAND\n.RI [ OPTION ]...\n.SH COMMANDS\n",
      version(), kProgramSummary);
  for_each_section([&](const About& about, const Options& options) {
    page += fmt::format(".SS {}\n{}.\n", about.name, roff(about.summary));
    for (const Option& option : options.all()) {
      page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(spelling_of(option)), roff(option.help));
    }
    page += ".PP\n.nf\n";
    for (const std::string& example : about.examples) page += roff(example) + "\n";
    page += ".fi\n";
  });
  return page + fmt::format(".SH EXIT STATUS\n{}\n", kExitStatuses);
}

std::string bash_completion() {
  std::string commands;
  std::string choice_cases;
  std::string option_cases;
  for_each_section([&](const About& about, const Options& options) {
    const bool shared = about.examples.empty();
    const std::string command = shared ? "*" : about.name;
    if (!shared) commands += about.name + " ";
    std::string flags;
    for (const Option& option : options.all()) {
      const std::string_view name = split(option.names, ',').back();
      if (!option.positional()) flags += fmt::format(" {}", name);
      std::string words;
      for (const std::string& choice : option.choices) words += choice + " ";
      if (words.empty()) continue;
      choice_cases += fmt::format("    {}:{}) words='{}' ;;\n", command,
                                  option.positional() ? command : name, trim(words));
    }
    option_cases += fmt::format("      {}) words+='{}' ;;&\n", command, flags);
  });
  return fmt::format(R"(_mode13() {{
  local words=''
  case "${{COMP_WORDS[1]}}:$3" in
{}  esac
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $2 == -* && -z $words ]]; then
    words='--help'
    case "${{COMP_WORDS[1]}}" in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _mode13 mode13
)",
                     choice_cases, commands, option_cases);
}

std::string scene_reference() { return reference_page(parse_json(scene_schema(), "schema")); }

class ManualCommand final : public Command {
 public:
  About about() const override {
    return {"manual",
            "Print the scene reference, the command reference, a man page or Bash completion",
            {"mode13 manual reference | less", "source <(mode13 manual completion)"}};
  }

  void declare(Options& options) override {
    options
        .choice("PAGE", "What to print", {"reference", "commands", "man", "completion"},
                [this](int index) { page_ = index; })
        .required = true;
  }

  ExitStatus run(Console& console) override {
    constexpr std::array kPages{scene_reference, commands_page, man_page, bash_completion};
    console.print(kPages.at(page_)());
    return kDone;
  }

 private:
  int page_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace mode13::cli
