// The posterior over graphs, from the sum of all evidence terms.
#pragma once

#include <bni/call.hpp>

#include "knowledge.hpp"

namespace bni::bayes {

/// The traits that suit all terms at once.
[[nodiscard]] Traits joint_traits(const Terms& terms);

struct Effort {
    std::size_t chains = 0;
    std::size_t sweeps = 0;  ///< of the last round; 0 leaves the number to the terms
};

/// Runs the rounds, and refits the terms and the trust in the prior between them.
[[nodiscard]] Posterior sample_posterior(const Call& call, const Terms& terms, Knowledge& knowledge,
                                         const Effort& effort);

}  // namespace bni::bayes
