#include "data/data_options.hpp"

namespace bni {

std::vector<Option> data_options(DataRequest& request) {
    const auto file = [](const char* name, Path& target, const char* help) {
        return Option{name, "FILE", help, &target};
    };
    const auto choice = [](const char* name, std::string& target, std::vector<std::string> words,
                           const char* help) {
        return Option{name, "WORD", help, &target, false, std::move(words)};
    };
    return {
        file("--timeseries", request.timeseries, "Time series, in place of timeseries.tsv"),
        file("--knockouts", request.knockouts, "Knockouts, in place of knockouts.tsv"),
        file("--knockdowns", request.knockdowns, "Knockdowns, in place of knockdowns.tsv"),
        file("--wildtype", request.wildtype, "The wild type, in place of wildtype.tsv"),
        file("--dual-knockouts", request.dual_knockouts,
             "Double knockouts, in place of dualknockouts.tsv"),
        file("--dual-knockout-pairs", request.dual_knockout_pairs,
             "Their genes, in place of dualknockouts_indexes.tsv"),
        file("--expression", request.expression, "Genes by samples, in place of expression.tsv"),
        file("--samples", request.samples, "The sample sheet, in place of samples.tsv"),
        file("--pseudotime", request.pseudotime, "Each cell's place on each branch"),
        file("--gene-map", request.gene_map, "The gene of each probe or identifier"),
        file("--binarised", request.binarised, "Ready 0/1 values, a row per sample, no header"),
        file("--gold", request.gold, "The true network, in place of gold.tsv; for scores only"),
        file("--prior", request.prior, "Edges that are likely, required or forbidden"),
        file("--regulators", request.regulators, "The only genes that may regulate others"),
        file("--gene-list", request.gene_list, "Keep only these genes"),
        {"--top-genes", "N", "Keep only the N genes of highest variance", &request.top_genes},
        {"--resample", "STEP", "Interpolate time series at this step", &request.resample},
        choice("--genes-in", request.genes_in, {"auto", "rows", "columns"},
               "Where the table has its genes"),
        choice("--sample-order", request.sample_order, {"auto", "time", "none"},
               "Whether samples without a time column or sample sheet are a time series"),
        choice("--decimal", request.decimal, {"auto", "point", "comma"},
               "The decimal mark, where 1,234 could be read in two ways"),
        choice("--duplicates", request.duplicates, {"error", "mean", "first", "suffix"},
               "What to do with a gene name that occurs twice"),
        choice("--replicates", request.replicates, {"separate", "mean"},
               "Keep replicates apart, or average them"),
        choice("--unmeasured", request.unmeasured, {"auto", "keep", "drop"},
               "Whether the prior's unmeasured nodes join the data; auto keeps them for MIDAS"),
    };
}

}  // namespace bni
