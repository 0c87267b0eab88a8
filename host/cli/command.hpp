// A command as a table: the parser, --help, the manual page and shell completion all come from it.
#pragma once

#include <functional>
#include <vector>

#include "support/option.hpp"

namespace bni {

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
