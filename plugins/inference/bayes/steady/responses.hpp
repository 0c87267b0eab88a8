// How far each gene is from its wild type in each condition, and how much of that is noise.
#pragma once

#include <bni/call.hpp>

#include "level_scale.hpp"

namespace bni::bayes {

/// One gene in one condition. Levels are on the stabilised scale.
struct Response {
    float level = 0;       ///< the mean of the replicates
    float replicates = 0;  ///< 0 where the level is missing or a perturbation sets the gene
    float baseline = 0;    ///< the gene's undisturbed level in this context
    float deviation = 0;   ///< from the baseline, in units of the gene's noise
    float variance = 0;    ///< of the deviation under noise alone; 0 where it says nothing
    float changed = 0;     ///< the probability that the deviation is more than noise
};

struct GeneResponses {
    std::vector<Response> in;  ///< per condition
    double noise = 0;          ///< the standard deviation of one replicate
};

struct Responses {
    LevelScale scale;
    std::vector<GeneResponses> of;  ///< per gene
    double effect_size = 0;         ///< the root mean square of real changes, in units of noise
};

/// Fits a mixture of noise and real changes by expectation-maximisation.
[[nodiscard]] Responses measure_responses(const Call& call, const Design& design);

}  // namespace bni::bayes
