// The prior over graphs: few genes regulate, those regulate many, and they do so in teams.
#pragma once

#include "evidence.hpp"

namespace bni::bayes {

/// Each regulator has its own rate of edges, drawn from a beta distribution and integrated out.
class HubPrior {
public:
    /// Data hardly speak against an edge from a gene that hardly varies. Without a limit, such a
    /// gene would gather targets on the strength of the targets that it has.
    static constexpr double max_chance = 0.6;

    HubPrior(const GraphShape& shape, std::size_t genes, std::size_t regulators);

    /// The probability of an edge when nothing else is known.
    [[nodiscard]] double density() const { return density_; }

    /// The probability of an edge from a regulator with so many other targets.
    [[nodiscard]] double chance(double other_targets) const {
        return std::min((concentration_ + other_targets) * per_target_, max_chance);
    }

    /// chance() for each gene, with the targets that it has on average in the posterior.
    [[nodiscard]] std::vector<double> chances(const Posterior& posterior) const;

    [[nodiscard]] double co_regulation() const { return co_regulation_; }

    /// The log probability of the sampled numbers of targets, on average over the samples.
    /// `regulators_with[k]` is the mean number of regulators with k targets.
    [[nodiscard]] double log_likelihood(std::span<const double> regulators_with) const;

private:
    double density_;
    double concentration_;
    double per_target_;
    double co_regulation_;
};

/// The prior near `expected` that suits the sampled graphs best.
[[nodiscard]] HubPrior learn_hub_prior(const GraphShape& expected, Genes regulators,
                                       const Posterior& posterior);

/// A chain's graph, with the counts that the prior reads.
class CountedGraph {
public:
    explicit CountedGraph(std::size_t genes) : parents_(genes), targets_(genes), partners_(genes) {}

    [[nodiscard]] const Graph& parents() const { return parents_; }
    void set_parents(Gene target, Genes parents);

    /// The targets of a regulator, not counting `target`.
    [[nodiscard]] int other_targets(Gene regulator, Gene target) const {
        return targets_[regulator] - static_cast<int>(holds(parents_[target], regulator));
    }
    [[nodiscard]] int targets(Gene regulator) const { return targets_[regulator]; }

    struct Partner {
        Gene gene = 0;
        int shared_targets = 0;
    };
    /// The regulators that share a target with this one.
    [[nodiscard]] std::span<const Partner> partners(Gene regulator) const {
        return partners_[regulator];
    }

private:
    void count(Genes parents, int change);

    Graph parents_;
    std::vector<int> targets_;
    std::vector<std::vector<Partner>> partners_;
};

/// The prior odds of one target's candidates, given the parents of all other targets.
class PriorOdds {
public:
    PriorOdds(const HubPrior& prior, const CountedGraph& graph);

    /// `strength` runs from 0, where all regulators are alike, to 1. The spans must outlive the
    /// calls of on_top_of().
    void aim_at(Gene target, Genes candidates, std::span<const float> support, double strength);

    void on_top_of(Genes base, std::span<float> odds);

private:
    const HubPrior& prior_;
    const CountedGraph& graph_;
    Gene target_ = 0;
    Genes candidates_;
    std::span<const float> support_;
    float teamwork_ = 0;
    std::vector<float> chances_;        ///< per candidate
    std::vector<float> shared_;         ///< per candidate, and a last one for all other genes
    std::vector<std::uint32_t> slots_;  ///< per gene: its place among the candidates, if it has one
};

}  // namespace bni::bayes
