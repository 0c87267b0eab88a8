#include "cli/parser.hpp"

#include <bni/plugin.h>
#include <CLI/CLI.hpp>

#include "support/installation.hpp"
#include "support/option_value.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

void add_option(CLI::App& app, const Option& option) {
    const auto take = [&option](const CLI::results_t& texts) {
        for (const std::string& text : texts) set_option(option, text);
        return true;
    };
    CLI::Option* added =
        app.add_option(option.names, take, option_help(option))->required(option.required);
    added->type_name(option.value_name);
    if (std::holds_alternative<bool*>(option.target)) {
        added->expected(0)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    } else if (std::holds_alternative<std::vector<std::string>*>(option.target) ||
               std::holds_alternative<std::vector<Path>*>(option.target)) {
        added->expected(1, -1)->allow_extra_args(!option.names.starts_with('-'));
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
}

void describe(CLI::App& app, const Command& command) {
    for (const Option& option : command.options) add_option(app, option);
    for (const Command& below : command.subcommands)
        describe(*app.add_subcommand(below.name, below.summary), below);
    app.footer("Example:\n  " + join(split_words(command.example, "\n"), "\n  "));
    app.require_subcommand(0, 1);
}

[[noreturn]] void reject_word(const Command& command, const std::string& word) {
    const bool is_option = word.starts_with('-');
    std::vector<std::string> names;
    if (is_option) {
        for (const Option& option : command.options) {
            if (option.names.starts_with('-'))
                names.push_back(split_words(option.names, ",").back());
        }
    } else {
        if (command.subcommands.empty())
            throw InputError("'" + word + "' is one argument too many");
        for (const Command& below : command.subcommands) names.push_back(below.name);
    }
    throw InputError(command.name + " has no " + (is_option ? "option '" : "command '") + word +
                     "'. " + suggestion(word.substr(0, word.find('=')), names));
}

/// The deepest command that the line names. A word that none of them took is an error.
const Command& chosen_command(const CLI::App& app, const Command& command) {
    if (!app.remaining().empty() && app.remaining()[0] != "--")
        reject_word(command, app.remaining()[0]);
    for (const Command& below : command.subcommands) {
        if (app.got_subcommand(below.name))
            return chosen_command(*app.get_subcommand(below.name), below);
    }
    return command;
}

}  // namespace

const Command* parse_command_line(const Command& program, int argc, char** argv) {
    CLI::App app(program.summary, program.name);
    app.allow_extras();
    app.get_formatter()->column_width(32);
    describe(app, program);
    app.set_version_flag("--version", "bni " + installation::version() + " (plugin ABI " +
                                          installation::abi_text(BNI_ABI) + ")");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        // A misspelt option explains a missing one.
        const Command& command = chosen_command(app, program);
        throw InputError(std::string(error.what()) +
                         ". For example: " + split_words(command.example, "\n").at(0));
    }
    const Command& command = chosen_command(app, program);
    if (!command.run) throw InputError("a command is needed\n\n" + app.help());
    return &command;
}

}  // namespace bni
