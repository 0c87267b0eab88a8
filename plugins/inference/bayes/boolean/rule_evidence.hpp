// What 0/1 time series and 0/1 steady states share: the evidence for a rule on a set of parents.
#pragma once

#include <bni/call.hpp>

#include "../stateless_evidence.hpp"
#include "pattern_cells.hpp"

namespace bni::bayes {

class RuleEvidence : public StatelessEvidence {
public:
    /// One input is kept for the target's memory.
    static constexpr std::size_t max_parents = RuleLikelihood::max_inputs - 1;

    RuleEvidence(const Call& call, Observations observations, const RulePrior& prior);

    void add_gains(Gene target, Genes base, Genes candidates,
                   std::span<float> gains) const override;
    void add_effects(Gene target, Genes parents, std::span<double> effects) const override;

    /// Takes the error rates, the share of layers that switch on, and the share of genes with
    /// memory under which the sampled networks are likeliest.
    void refit(const Posterior& posterior) override;

protected:
    [[nodiscard]] const Call& call() const { return call_; }
    [[nodiscard]] const Observations& observations() const { return observations_; }
    void set_observations(Observations observations) { observations_ = std::move(observations); }

    /// Whether the target's rule on these parents more likely than not reads its own value.
    [[nodiscard]] bool remembers(Gene target, Genes parents) const;

private:
    const Call& call_;
    Observations observations_;
    RulePrior prior_;
    double memory_share_ = 0.1;
    RuleLikelihood likelihood_;
};

/// Up to `count` of the sampled networks, evenly spread over the chains.
[[nodiscard]] std::vector<const Graph*> spread_samples(const Posterior& posterior,
                                                       std::size_t count);

/// As many of the parents as a rule can have. A prior may require more.
[[nodiscard]] inline Genes rule_inputs(Genes parents) {
    return parents.first(std::min(parents.size(), RuleEvidence::max_parents));
}

}  // namespace bni::bayes
