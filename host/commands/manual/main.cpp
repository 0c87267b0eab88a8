// Writes the manual page and the shell completion during the build, from the commands' own tables.
#include <fmt/core.h>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/option_value.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text)
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

/// Calls visit(command, path) for each command, with paths such as "bni plugins list".
template <class Visit>
void for_each_command(const Command& command, const std::string& path, Visit visit) {
    visit(command, path);
    for (const Command& below : command.subcommands)
        for_each_command(below, path + " " + below.name, visit);
}

std::string manual_page(const Command& program) {
    std::string page = fmt::format(
        ".TH BNI 1 \"\" \"bni {}\"\n.SH NAME\nbni \\- {}\n.SH SYNOPSIS\n.B bni\n.I "
        "COMMAND\n[\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
        installation::version(), roff(program.summary));
    for_each_command(program, program.name, [&](const Command& command, const std::string& path) {
        if (!command.run) return;
        page += fmt::format(".SS {}\n{}.\n", roff(path), roff(command.summary));
        for (const Option& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.names),
                                roff(option.value_name), roff(option_help(option)));
        }
        page += ".PP\nExample:\n.RS\n.nf\n";
        for (const std::string& line : split_words(command.example, "\n"))
            page += roff(line) + '\n';
        page += ".fi\n.RE\n";
    });
    return page +
           ".SH ENVIRONMENT\n.TP\n.B BNI_DATA\nThe folder of public data sets.\n"
           ".TP\n.B BNI_PLUGIN_PATH\nFurther folders of plugins, separated by colons.\n"
           ".SH EXIT STATUS\n0 for success, 1 for a failed run, and 2 for bad usage or input.\n"
           ".SH SEE ALSO\nThe manual in share/doc/bni, below the folder that bni is installed "
           "in.\n";
}

std::string bash_completion(const Command& program) {
    std::string cases;
    for_each_command(program, program.name, [&](const Command& command, const std::string& path) {
        std::vector<std::string> options{"--help"};
        for (const Option& option : command.options) {
            if (option.names.starts_with('-'))
                options.push_back(split_words(option.names, ",").back());
        }
        std::vector<std::string> commands;
        for (const Command& below : command.subcommands) commands.push_back(below.name);
        // The first match wins, so the deeper commands go first.
        cases.insert(0, fmt::format("    \"{} \"*) commands='{}' options='{}' ;;\n", path,
                                    join(commands, " "), join(options, " ")));
    });
    return fmt::format(R"sh(_bni() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} commands options kind words
    case "bni ${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}    esac
    case ${{COMP_WORDS[COMP_CWORD-1]}} in
    --method | --fitter) kind=inference ;;
    --binariser | --simulator | --metric | --generator) kind=${{COMP_WORDS[COMP_CWORD-1]#--}} ;;
    show) kind='[a-z]+' ;;
    esac
    words=$commands
    [[ $word == -* ]] && words=$options
    [[ $kind ]] && words=$("$1" plugins list 2>/dev/null | awk -v kind="^$kind$" 'NR > 1 && $1 ~ kind {{print $2}}')
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _bni bni
)sh",
                       cases);
}

}  // namespace
}  // namespace bni

int main() {
    const bni::Command program = bni::program_command();
    bni::write_file("bni.1", bni::manual_page(program));
    bni::write_file("bni.bash", bni::bash_completion(program));
}
