// A command as a table: the parser, --help, the manual page and shell completion all come from it.
#pragma once

#include <cstdint>
#include <functional>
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

struct Command {
    std::string name;
    std::string summary;
    std::string example;  ///< one or more command lines
    std::vector<Option> options = {};
    /// Returns the exit status. It owns, by a shared_ptr, whatever the options point to.
    std::function<int()> run = {};
    std::vector<Command> subcommands = {};

    void add(const std::vector<Option>& more) {
        options.insert(options.end(), more.begin(), more.end());
    }
};

}  // namespace bni
