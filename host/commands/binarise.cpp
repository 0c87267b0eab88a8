#include <nlohmann/json.hpp>

#include "commands/own_files.hpp"
#include "commands/pipeline_options.hpp"
#include "data/data_options.hpp"
#include "data/data_writers.hpp"
#include "pipeline/arrangement.hpp"
#include "pipeline/provenance.hpp"
#include "pipeline/stages.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct BinariseOptions {
    DataRequest data;
    Path output;
    BinariserOptions binariser;
    CommonOptions common;
};

int run_binarise(const BinariseOptions& options) {
    Workbench bench(options.common);
    const Configured binariser = options.binariser.configure(bench);
    require_writable_folder(options.output.parent_path());
    const Dataset dataset = read_dataset(options.data);
    say_each(dataset.notes);
    const Path thresholds_path = Path(options.output).replace_extension(".thresholds.tsv");
    for (const Path& output : {options.output, thresholds_path})
        refuse_to_replace(dataset.files, output);

    const GeneOrder order = hashed_order(dataset.data.genes);
    Data data = reorder_genes(dataset.data, order);
    const std::vector<Split> splits =
        reorder_genes(binarise(bench.runner, binariser, data), inverse(order));
    data = reorder_genes(data, inverse(order));
    say_split_flags(splits, data.genes);

    std::string thresholds = "gene\tthreshold\tquality\tflag\n";
    std::vector<std::vector<std::string>> shown{{"gene", "threshold", "quality", "flag"}};
    Json genes = Json::array();
    for (const Split& split : splits) {
        const std::string& gene = data.genes[split.gene];
        shown.push_back({gene, format_number(split.threshold), format_number(split.quality),
                         split_flag_text(split)});
        thresholds +=
            text_cell(gene) + '\t' + join(std::span(shown.back()).subspan(1), "\t") + '\n';
        genes.push_back({{"gene", gene},
                         {"threshold", split.threshold},
                         {"quality", split.quality},
                         {"flag", split_flag_text(split)}});
    }
    FileBatch files;
    files.add(options.output, binary_table_text(data));
    files.add(thresholds_path, thresholds);
    files.commit();

    constexpr std::size_t most_shown = 100;
    if (options.common.json) {
        print_json({{"output", options.output.string()},
                    {"binariser", binariser.plugin.id},
                    {"genes", genes}});
    } else if (!splits.empty() && splits.size() <= most_shown) {
        print(aligned_table(shown));
    }
    if (splits.empty()) say("The data is 0/1 already, and stays as it is.");
    say("The 0/1 values are in " + options.output.string() + ", and the thresholds in " +
        thresholds_path.string());
    return 0;
}

}  // namespace

Command binarise_command() {
    const auto options = std::make_shared<BinariseOptions>();
    Command command{"binarise",
                    "Turn expression levels into 0/1 values",
                    "bni binarise expression.tsv -o binary.tsv --binariser basc-a",
                    {{"DATA", "", "A table, or a folder of tables", &options->data.path, true},
                     {"-o,--output", "FILE", "The table of 0/1 values; thresholds go beside it",
                      &options->output, true}},
                    [options] { return run_binarise(*options); }};
    command.add(options->binariser.options("--set"));
    command.add(data_options(options->data));
    command.add(options->common.all());
    return command;
}

}  // namespace bni
