#pragma once

#include <span>

#include "command.hpp"

namespace mode13::cli {

/// Gives each option its values and returns the command chosen, or null after printing the help
/// or the version. A mistake is an `Error`.
Command* parse_arguments(int argc, char** argv, std::span<DeclaredCommand> commands,
                         const Options& common);

}  // namespace mode13::cli
