// What the user knows about the network: a regulator list and a prior.
#pragma once

#include <bni/candidates.hpp>
#include <optional>

#include "evidence.hpp"

namespace bni::bayes {

class Knowledge {
public:
    Knowledge(const Inputs& inputs, std::size_t max_parents);

    [[nodiscard]] const Candidates& constraints() const { return constraints_; }
    [[nodiscard]] Gene gene_count() const { return static_cast<Gene>(fixed_.size()); }

    /// The required parents that every sample holds: as many as the terms can take.
    [[nodiscard]] Genes fixed(Gene target) const { return fixed_[target]; }

    /// The probability that the prior network lends an edge, on top of what the hub prior gives.
    [[nodiscard]] float support(Gene regulator, Gene target) const;

    /// The prior's entry for an edge, or null.
    [[nodiscard]] const Edge* stated(Gene regulator, Gene target) const;

    /// How many of the prior's edges of weight 1 are believed; empty without weighted edges.
    [[nodiscard]] std::optional<double> trust() const;

    /// Sets the trust to what the data bear out, so that a poor prior does little harm. `chance`
    /// is the prior probability of each gene's edges without support.
    void reconsider(const Posterior& posterior, std::span<const double> chance);

private:
    Candidates constraints_;
    Graph fixed_;
    std::vector<std::vector<Edge>> stated_;  ///< per target, by regulator
    bool weighted_ = false;
    double trust_ = 0.5;
};

}  // namespace bni::bayes
