// Expression data with a known wiring, and ways to read a ranking.
#pragma once

#include <set>

#include "support/harness.hpp"

namespace bni::ranking_samples {

using Levels = std::vector<std::vector<double>>;
using Names = std::set<std::string>;

/// Chains of three genes, G0 -> G1 -> G2, G3 -> G4 -> G5 and so on, in independent samples.
inline Levels chains(std::size_t genes, std::size_t samples) {
    Random random = test::seeded_random(1);
    Levels levels(genes, std::vector<double>(samples));
    for (std::size_t gene = 0; gene < genes; ++gene) {
        for (std::size_t sample = 0; sample < samples; ++sample) {
            const double input = gene % 3 == 0 ? 0 : levels[gene - 1][sample];
            levels[gene][sample] = 0.8 * input + (gene % 3 == 0 ? 1 : 0.6) * random.normal();
        }
    }
    return levels;
}

/// The score of every pair, target by target.
inline std::vector<double> score_table(const Model& model) {
    std::vector<double> table(model.genes.size() * model.genes.size());
    for (const Edge& edge : model.edges) {
        table[edge.target * model.genes.size() + edge.regulator] = edge.score;
    }
    return table;
}

/// The selected edges, as "0>1".
inline Names selected(const Result& result) {
    Names names;
    for (const Edge& edge : result.model.edges) {
        if (!is_selected(edge)) continue;
        names.insert(std::to_string(edge.regulator) + ">" + std::to_string(edge.target));
    }
    return names;
}

inline Result rank(const std::string& plugin, const Levels& levels) {
    const Data data = test::level_series(levels);
    return test::run_plugin(plugin, {.data = &data});
}

}  // namespace bni::ranking_samples
