#include "conditions.hpp"

#include <map>
#include <tuple>

namespace bni::bayes {
namespace {

using Genotype = std::vector<std::tuple<GeneIndex, std::uint32_t, double>>;

Genotype genotype_of(std::span<const Perturbation> perturbations) {
    Genotype genotype;
    for (const Perturbation& one : perturbations) {
        genotype.emplace_back(one.gene, one.kind, one.level);
    }
    std::ranges::sort(genotype);
    return genotype;
}

/// One name for a wild type and its replicates.
std::size_t wild_type_key(const Data& data, std::uint32_t series) {
    if (series == BNI_NONE || data.series[series].group == BNI_NONE) return series;
    return data.series.size() + data.series[series].group;
}

}  // namespace

bool has_perturbed_steady_state(const Data& data) {
    return std::ranges::any_of(data.series, [](const Series& series) {
        return is_steady(series) && series.perturbation_count > 0;
    });
}

Design perturbation_design(const Data& data) {
    std::map<std::size_t, std::size_t> contexts;
    for (const Series& series : data.series) {
        if (!is_steady(series) || series.perturbation_count == 0) continue;
        contexts.try_emplace(wild_type_key(data, series.base), contexts.size());
    }
    Design design{{}, contexts.size(), std::vector<std::vector<std::size_t>>(data.gene_count())};
    std::map<std::pair<std::size_t, Genotype>, std::size_t> conditions;
    for (std::uint32_t index = 0; index < data.series.size(); ++index) {
        const Series& series = data.series[index];
        if (!is_steady(series)) continue;
        const auto applied = data.perturbations_of(series);
        auto context = contexts.find(wild_type_key(data, applied.empty() ? index : series.base));
        // A wild type that no mutant names serves the mutants that name none.
        if (context == contexts.end()) context = contexts.find(BNI_NONE);
        if (context == contexts.end()) continue;
        const auto [entry, is_new] =
            conditions.try_emplace({context->second, genotype_of(applied)}, conditions.size());
        if (is_new) {
            design.conditions.push_back({{}, {applied.begin(), applied.end()}, context->second});
            for (const Perturbation& one : applied) {
                design.perturbing[one.gene].push_back(entry->second);
            }
        }
        design.conditions[entry->second].samples.push_back(series.first_sample);
    }
    return design;
}

}  // namespace bni::bayes
