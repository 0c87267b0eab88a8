#include "commands/commands.hpp"

namespace bni {

// Each is defined in the file of its name.
Command infer_command();
Command binarise_command();
Command score_command();
Command simulate_command();
Command attractors_command();
Command generate_command();
Command convert_command();
Command run_command();
Command merge_command();  // beside run
Command plugins_command();
Command datasets_command();

Command program_command() {
    return {
        .name = "bni",
        .summary = "Infers Boolean models of gene regulation, and compares the methods that do so.",
        .example = "bni infer expression.tsv -o out\nbni infer --help",
        .subcommands = {
            infer_command(),
            binarise_command(),
            score_command(),
            simulate_command(),
            attractors_command(),
            generate_command(),
            convert_command(),
            run_command(),
            merge_command(),
            plugins_command(),
            datasets_command(),
        }};
}

}  // namespace bni
