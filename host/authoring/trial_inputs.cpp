#include "authoring/trial_inputs.hpp"

#include <bni/edges.hpp>

#include <numeric>

#include "pipeline/arrangement.hpp"
#include "pipeline/stages.hpp"
#include "runtime/execute.hpp"

namespace bni {
namespace {

/// Each gene follows the one before it.
Model ring_of(const std::vector<std::string>& genes) {
    Model model{genes};
    for (GeneIndex gene = 0; gene < genes.size(); ++gene)
        model.rules.push_back(copy_rule((gene + 1) % genes.size(), gene));
    complete_model(model);
    return model;
}

Data trial_design(GeneIndex genes, std::size_t points) {
    Data data;
    std::vector<double> times(points);
    std::iota(times.begin(), times.end(), 0);
    for (int plain = 0; plain < 3; ++plain) data.add_series(BNI_SERIES_TIME, times);
    data.add_series(BNI_SERIES_TIME, times,
                    std::vector{lasting_perturbation(0, BNI_OVEREXPRESSION)}, 0);
    const std::uint32_t wild_type = data.add_steady_state();
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        data.genes.push_back("G" + std::to_string(gene + 1));
        data.add_steady_state(std::vector{lasting_perturbation(gene, BNI_KNOCKOUT)}, wild_type);
    }
    for (SampleIndex sample = 0; sample < data.sample_count(); ++sample)
        data.samples.push_back("S" + std::to_string(sample + 1));
    return data;
}

/// A pattern moves along the ring in time, and a knockout turns off the next gene too.
bool is_on(const Data& data, std::size_t index, SampleIndex t, GeneIndex gene) {
    const Series& series = data.series[index];
    const std::size_t genes = data.genes.size();
    for (const Perturbation& applied : data.perturbations_of(series)) {
        if (gene == applied.gene || (is_steady(series) && gene == (applied.gene + 1) % genes))
            return applied.kind == BNI_OVEREXPRESSION;
    }
    return is_steady(series) ||
           (((6 * index + 5) >> ((gene + genes - t % genes) % genes)) & 1U) != 0;
}

Data trial_data(Trial trial) {
    Data data = trial == Trial::tiny ? trial_design(2, 2) : trial_design(6, 12);
    std::vector<Word> noise(data.genes.size() * data.times.size());
    random_words(0, 0, 0, noise);
    std::vector<Split> splits;
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        splits.push_back({gene, 0, 0.5, 1});
        for (std::size_t index = 0; index < data.series.size(); ++index) {
            for (SampleIndex t = 0; t < data.series[index].sample_count; ++t) {
                const Word random = noise[data.values.size()];
                const double level = (is_on(data, index, t, gene) ? 0.8 : 0.1) +
                                     0.1 * static_cast<double>(random) * 0x1p-64;
                const bool is_gap = trial == Trial::gaps && (gene == 2 || random % 5 == 0);
                data.values.push_back(is_gap ? missing : trial == Trial::constant ? 0.25 : level);
            }
        }
    }
    apply_thresholds(splits, data);
    return data;
}

Data series_of_kind(const Data& data, bool steady) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        if (is_steady(data.series[index]) == steady) chosen.push_back(index);
    }
    return select_series(data, chosen);
}

}  // namespace

std::vector<boundary::OwnedInputs> trial_inputs(const PluginInfo& plugin, Trial trial) {
    Data data = trial_data(trial);
    if (plugin.kind == BNI_KIND_BINARISER) data.bits = data.known = {};
    const Model ring = ring_of(data.genes);
    boundary::OwnedInputs bare{.wanted = BNI_YIELDS_DATA};
    const bool gets_model = plugin.kind == BNI_KIND_SIMULATOR || plugin.kind == BNI_KIND_METRIC;
    if (gets_model || (plugin.needs & (BNI_NEEDS_STRUCTURE | BNI_NEEDS_RULES)) != 0)
        bare.model = ring;
    if (plugin.kind == BNI_KIND_METRIC) bare.reference = ring;
    if ((plugin.needs & BNI_NEEDS_PRIOR) != 0) bare.prior = ring;

    std::vector<boundary::OwnedInputs> offers;
    if (plugin.kind != BNI_KIND_GENERATOR) {
        for (const Data& part : {data, series_of_kind(data, false), series_of_kind(data, true)})
            offers.emplace_back(bare).data = part;
    }
    if (gets_model || plugin.kind == BNI_KIND_GENERATOR) offers.push_back(bare);
    return offers;
}

}  // namespace bni
