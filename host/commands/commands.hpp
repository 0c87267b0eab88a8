// The program's commands.
#pragma once

#include "cli/command.hpp"

namespace bni {

/// `bni` itself, with every command below it.
[[nodiscard]] Command program_command();

}  // namespace bni
