// What one kind of data must tell the sampler.
//
// The sampler's state is a set of parents per target. A move drops one parent or none, which leaves
// a base, and then draws among the base and all its extensions by one candidate. So a term answers
// one question: how much likelier does each candidate make the data, on top of this base?
#pragma once

#include <bni/call.hpp>
#include <memory>

namespace bni::bayes {

using Gene = GeneIndex;
using Genes = std::span<const Gene>;           ///< always in rising order
using Graph = std::vector<std::vector<Gene>>;  ///< genes per target, in rising order

/// The outcome of one round of sampling.
struct Posterior {
    struct Edge {
        Gene regulator = 0;
        float probability = 0;
    };
    std::vector<std::vector<Edge>> edges;  ///< per target: its candidates, most probable first
    std::vector<Graph> samples;            ///< thinned over all chains
};

/// An edge of the network, as rule fitters get it.
struct Parent {
    Gene gene = 0;
    int sign = 1;
    double probability = 0;
    double effect = 0;
};
using Wiring = std::vector<std::vector<Parent>>;  ///< per target, most probable first

/// What one chain asks of a term. Calls for different targets may run at once.
class ChainEvidence {
public:
    virtual ~ChainEvidence() = default;

    /// gains[c] += log p(data | base and candidates[c]) - log p(data | base), tempered as the term
    /// sees fit. The entries of genes in `base` are ignored. The target is never a candidate.
    virtual void add_gains(Gene target, Genes base, Genes candidates, std::span<float> gains) = 0;

    /// The same for what depends on the other targets' parents. It is asked once for a few moves,
    /// and is neither remembered nor annealed.
    virtual void add_graph_gains(Gene /*target*/, const Graph& /*graph*/, Genes /*candidates*/,
                                 std::span<float> /*gains*/) {}

    /// Tells a term that is not stateless the outcome of a move, so that it can redraw its own
    /// unknowns.
    virtual void moved(Gene /*target*/, Genes /*parents*/, Random& /*random*/) {}
};

/// Constants of the prior over graphs.
struct GraphShape {
    double hub_concentration = 0.2;  ///< the lower, the fewer genes do most of the regulating
    double mean_parents = 1.4;
    double co_regulation = 0.4;  ///< how far targets that share one regulator share others
};

struct Traits {
    /// Within a round, add_gains() depends on its arguments alone, so its answers are remembered.
    bool stateless = true;
    std::size_t rounds = 1;   ///< all but the last are short; the longest wish of any term holds
    std::size_t sweeps = 60;  ///< per chain in the last round, of three moves per target
    std::size_t pilot_sweeps = 20;  ///< in the other rounds
    std::size_t max_parents = 12;
    double initial_heat = 0.2;  ///< the factor on the gains at the start of the burn-in
    GraphShape shape = {};      ///< averaged over the terms
};

/// One kind of data. Its const members are called from many threads at once.
class Evidence {
public:
    virtual ~Evidence() = default;

    [[nodiscard]] virtual Traits traits() const = 0;

    /// Whether the data can tell this gene's targets from its regulators.
    [[nodiscard]] virtual bool directs(Gene /*regulator*/) const { return true; }

    /// Like add_gains(), but over all regulators. Where there are too many to sample, the best
    /// become the target's candidates for the next round.
    virtual void add_screening_gains(Gene target, Genes base, Genes regulators,
                                     std::span<float> gains) const {
        start_chain()->add_gains(target, base, regulators, gains);
    }

    /// Before each round: the candidates that its chains will ask about.
    virtual void focus(const Graph& /*candidates*/) {}

    [[nodiscard]] virtual std::unique_ptr<ChainEvidence> start_chain() const = 0;

    /// Between rounds: estimates again whatever depends on the network.
    virtual void refit(const Posterior& /*posterior*/) {}

    /// effects[k] += the signed strength, like a z-score, of parents[k] in the model with just
    /// these parents, which are candidates of the last round. The sum gives the edge's sign.
    virtual void add_effects(Gene target, Genes parents, std::span<double> effects) const = 0;

    /// After the last round: hands the user what the term has estimated.
    virtual void report(Call& /*call*/) const {}
};

using Terms = std::vector<std::unique_ptr<Evidence>>;

/// Adds a gene to a set in rising order that does not hold it.
inline void insert_gene(std::vector<Gene>& genes, Gene gene) {
    genes.insert(std::lower_bound(genes.begin(), genes.end(), gene), gene);
}

[[nodiscard]] inline bool holds(Genes genes, Gene gene) {
    return std::binary_search(genes.begin(), genes.end(), gene);
}

/// Where a gene stands in a set that holds it.
[[nodiscard]] inline std::size_t position_of(Genes genes, Gene gene) {
    return static_cast<std::size_t>(std::lower_bound(genes.begin(), genes.end(), gene) -
                                    genes.begin());
}

}  // namespace bni::bayes
