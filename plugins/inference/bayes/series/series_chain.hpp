// What one chain knows about the time series: response curves and hidden perturbations.
#pragma once

#include "../evidence.hpp"
#include "vector_loops.hpp"

namespace bni::bayes::series {

/// A target's regression on its candidates, for one round.
struct Regression {
    std::vector<Gene> candidates;  ///< empty if the series say nothing about the target
    CandidateLayout layout;
    Moments moments;
    std::vector<float> activator_bias;  ///< see add_candidate_gains()
    Choice start;                       ///< no parents, and the likely perturbations
};

[[nodiscard]] std::unique_ptr<ChainEvidence> start_series_chain(
    std::span<const Regression> regressions);

}  // namespace bni::bayes::series
