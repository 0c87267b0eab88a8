#include "generate/benchmark_files.hpp"

#include <fmt/core.h>

#include "data/data_writers.hpp"
#include "models/model_file.hpp"
#include "pipeline/arrangement.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

/// Above this, gold.tsv lists no absent edges, of which there are N x N.
constexpr std::size_t most_genes_with_all_pairs = 500;

/// GeneNetWeaver's gold standard: 1 for each edge, then 0 for each other pair, and no self-pairs.
Model unsigned_gold(const Model& gold) {
    Model pairs{.genes = gold.genes, .flags = BNI_MODEL_LISTED_PAIRS};
    for (const Edge& edge : gold.edges) {
        if (edge.regulator == edge.target) continue;
        pairs.edges.push_back(
            {edge.regulator, edge.target, 1, BNI_SIGN_UNKNOWN, BNI_EDGE_SELECTED});
    }
    const GeneIndex count = gold.gene_count();
    if (count > most_genes_with_all_pairs) return pairs;
    BitMatrix present(count, count);
    for (const Edge& edge : gold.edges) set_bit(present[edge.regulator], edge.target);
    for (GeneIndex regulator = 0; regulator < count; ++regulator) {
        for (GeneIndex target = 0; target < count; ++target) {
            if (regulator == target || bit_at(present[regulator], target)) continue;
            pairs.edges.push_back({regulator, target, 0, BNI_SIGN_UNKNOWN, 0});
        }
    }
    return pairs;
}

std::string regulator_list(const Model& gold) {
    std::vector<bool> regulates(gold.genes.size());
    for (const Edge& edge : gold.edges) {
        if (edge.regulator != edge.target) regulates[edge.regulator] = true;
    }
    std::string text;
    for (GeneIndex gene = 0; gene < gold.gene_count(); ++gene) {
        if (regulates[gene]) text += text_cell(gold.genes[gene]) + '\n';
    }
    return text;
}

bool is_dual_knockout(const Data& data, const Series& series) {
    // The table cannot name a wild type, so it can only mean the first and only one.
    return is_steady(series) && series.perturbation_count == 2 &&
           (series.base == 0 || series.base == BNI_NONE) &&
           std::ranges::count(data.perturbations_of(series), BNI_KNOCKOUT, &Perturbation::kind) ==
               2;
}

void add_dual_knockouts(FolderContent& files, const Data& data, SeriesList dual) {
    std::string pairs = "\"G_i\"\t\"G_j\"\n";
    for (const std::uint32_t index : dual) {
        const auto applied = data.perturbations_of(data.series[index]);
        pairs += fmt::format("{}\t{}\n", applied[0].gene + 1, applied[1].gene + 1);
    }
    files["dualknockouts.tsv"] = steady_states_text(data, dual);
    files["dualknockouts_indexes.tsv"] = pairs;
}

FolderContent data_files(const Data& data) {
    std::vector<std::uint32_t> usual;
    std::vector<std::uint32_t> dual;
    for (const std::uint32_t index : series_for_methods(data)) {
        (is_dual_knockout(data, data.series[index]) ? dual : usual).push_back(index);
    }
    FolderContent files = usual.size() == data.series.size()
                              ? data_folder_files(data)
                              : data_folder_files(select_series(data, usual));
    if (!dual.empty()) add_dual_knockouts(files, data, dual);

    std::vector<std::uint32_t> multifactorial;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        if (is_multifactorial(data, data.series[index])) multifactorial.push_back(index);
    }
    if (!multifactorial.empty()) {
        files["multifactorial.tsv"] = steady_states_text(data, multifactorial);
    }
    return files;
}

}  // namespace

FolderContent benchmark_files(Benchmark benchmark) {
    FolderContent files = data_files(benchmark.data);
    const Model gold = gold_standard(benchmark.truth);
    files["gold.tsv"] = gold_text(unsigned_gold(gold));
    files["gold_signed.tsv"] = gold_text(gold);
    files["regulators.txt"] = regulator_list(gold);
    if (!benchmark.truth.rules.empty()) {
        files["network.bnet"] = model_text({std::move(benchmark.truth)}, "network.bnet");
    }
    for (Item& document : benchmark.documents) {
        files.try_emplace(document.name, std::move(document.text));
    }
    return files;
}

}  // namespace bni
