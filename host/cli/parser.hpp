// Reads the command line.
#pragma once

#include "cli/command.hpp"

namespace bni {

/// Stores the options and returns the chosen command, or null after printing the help or the
/// version. Throws InputError.
[[nodiscard]] const Command* parse_command_line(const Command& program, int argc, char** argv);

}  // namespace bni
