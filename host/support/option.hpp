// One option of a command line or a study file, and where its value goes.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "support/errors.hpp"

namespace bni {

struct Option {
    /// "DATA" for a positional argument, else "--method" or "-o,--output".
    std::string names;
    /// What --help calls the value, such as "FILE". Empty for a flag or a positional argument.
    std::string value_name;
    std::string help;
    /// Where the value goes. It holds the default. A vector makes the option repeatable.
    std::variant<bool*, std::uint64_t*, double*, std::string*, Path*, std::vector<std::string>*,
                 std::vector<Path>*>
        target;
    bool required = false;
    std::vector<std::string> choices = {};
};

}  // namespace bni
