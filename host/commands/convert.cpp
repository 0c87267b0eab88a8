#include <nlohmann/json.hpp>

#include "cli/workbench.hpp"
#include "models/model_file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct ConvertOptions {
    Path input;
    Path output;
    bool main_rules = false;
    CommonOptions common;
};

int run_convert(const ConvertOptions& options) {
    std::error_code absent;
    if (equivalent(options.input, options.output, absent)) {
        throw InputError(options.output, "this is the input; choose another file for the output");
    }
    require_writable_folder(options.output.parent_path());
    std::vector<std::string> notes;
    const StoredModel stored = read_model(options.input, notes);
    const Model& model = stored.model;
    const std::string text =
        model_text(stored, options.output, {.alternatives = !options.main_rules, .notes = &notes});
    say_each(notes);
    write_file(options.output, text);

    const auto edges = static_cast<std::size_t>(std::ranges::count_if(model.edges, is_selected));
    if (options.common.json) {
        print_json({{"output", options.output.string()},
                    {"genes", model.genes.size()},
                    {"edges", edges},
                    {"notes", notes}});
    }
    say("Wrote " + options.output.string() + ": " + counted(model.genes.size(), "gene") + " and " +
        (model.ranking_only() ? counted(model.edges.size(), "ranked edge")
                              : counted(edges, "edge")));
    return 0;
}

}  // namespace

Command convert_command() {
    const auto options = std::make_shared<ConvertOptions>();
    return {"convert",
            "Write a model in another format, chosen by the extension",
            "bni convert out/model.json network.sbml\nbni convert published.aeon network.bnet",
            {{"IN", "", "A model (.json, .bnet, .sbml, .aeon) or an edge list (.sif, .tsv, .csv)",
              &options->input, true},
             {"OUT", "", "A .json, .bnet, .sbml, .aeon, .sif, .tsv, .graphml or .dot file",
              &options->output, true},
             {"--main-rules", "",
              "Give a .bnet file only each gene's heaviest rule, and so no probabilities",
              &options->main_rules},
             options->common.json_option()},
            [options] { return run_convert(*options); }};
}

}  // namespace bni
