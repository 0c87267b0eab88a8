// Describes an option, and gives it its value from the command line or from a study file.
#pragma once

#include "support/option.hpp"

namespace bni {

/// Its help, with its choices and its default.
[[nodiscard]] std::string option_help(const Option& option);

/// Throws InputError if the text does not fit the option's type or choices.
void set_option(const Option& option, const std::string& text);

}  // namespace bni
