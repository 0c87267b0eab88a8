// What GENIE3 and dynGENIE3 share: a forest per target, whose importances score its regulators.
#pragma once

#include <bni/estimate.hpp>
#include <bni/forest/forest.hpp>
#include <bni/ranking.hpp>
#include <numeric>

namespace bni::forest {

inline constexpr auto trees = count_parameter("trees", 1000, {1, 1e6}, "Trees for each target");
inline constexpr auto features_per_split =
    count_parameter("features_per_split", 0, {0, 1e6},
                    "Regulators that each node tries; 0 is the square root of the candidates");
inline constexpr auto ensemble =
    choice_parameter("ensemble", "random-forest", "random-forest extra-trees",
                     "Bootstrap samples and the best thresholds, or all samples and random ones");
inline constexpr auto skip_perturbed =
    boolean_parameter("skip_perturbed", false,
                      "Leave out of a gene's forest the samples in which it is itself perturbed");

[[nodiscard]] inline std::vector<bni_parameter> parameters() {
    return {trees, features_per_split, ensemble, skip_perturbed};
}

/// Tells of a long run before it starts. The rate is that of random forests with AVX2.
inline void announce(const Call& call, const Candidates& candidates, std::size_t row_count) {
    constexpr double seconds_per_visit = 3.2e-9;
    constexpr double overhead_in_features = 3;
    const auto rows = static_cast<double>(row_count);
    const auto regulators = static_cast<double>(candidates.regulators().size());
    const auto given = static_cast<double>(call.get(features_per_split));
    const double tried = given > 0 ? std::min(given, regulators) : std::sqrt(regulators);
    const std::size_t all_trees = call.get(trees) * call.data().gene_count();
    const double seconds = static_cast<double>(all_trees) * rows * std::log2(rows) *
                           (tried + overhead_in_features) * seconds_per_visit;
    if (!(seconds >= seconds_worth_telling)) return;
    call.note("growing " + std::to_string(all_trees) + " trees takes about " +
              rough_duration(seconds) +
              " of processor time. To shorten it, lower trees with --set, list the candidates "
              "with --regulators, or keep fewer genes with --top-genes");
}

/// The levels that the target's regulators have to explain, and NaN for the other samples.
[[nodiscard]] inline std::vector<double> levels_to_explain(const Call& call, GeneIndex target) {
    const Data& data = call.data();
    std::vector<double> levels(data.levels(target).begin(), data.levels(target).end());
    if (!call.get(skip_perturbed)) return levels;
    for (const Series& series : data.series) {
        for (const Perturbation& applied : data.perturbations_of(series)) {
            if (applied.gene != target) continue;
            for (SampleIndex t = 0; t < series.sample_count; ++t) {
                const SampleIndex sample = series.first_sample + t;
                if (acts_at(applied, data.times[sample])) levels[sample] = missing;
            }
        }
    }
    return levels;
}

/// An importance for each of `regulators`.
[[nodiscard]] inline std::vector<double> importances(const Call& call, const Features& features,
                                                     std::span<const GeneIndex> regulators,
                                                     std::span<const double> response,
                                                     GeneIndex target) {
    Forest forest(features, regulators, response,
                  {.features_per_split = call.get(features_per_split),
                   .extra_trees = call.get(ensemble) == "extra-trees"});
    Random random = call.random(target);
    // Asking after every tree would cost as much as the tree itself on a small table.
    const std::size_t trees_per_check = 1 + 10'000 / (1 + response.size());
    for (std::size_t left = call.get(trees); left > 0; --left) {
        if (left % trees_per_check == 0) call.throw_if_stopped();
        forest.grow_tree(random);
    }
    return forest.importances();
}

/// Edges scored by weight / divisor. Those below the mean weight stay out of the network.
[[nodiscard]] inline std::vector<Edge> weighted_edges(std::span<const GeneIndex> regulators,
                                                      GeneIndex target,
                                                      std::span<const double> weights,
                                                      double divisor) {
    std::vector<Edge> edges;
    if (!(divisor > 0)) return edges;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t i = 0; i < regulators.size(); ++i) {
        const bool passes = weights[i] * static_cast<double>(weights.size()) >= total;
        edges.push_back(ranking::scored_edge(regulators[i], target, weights[i] / divisor, passes));
    }
    return edges;
}

}  // namespace bni::forest
