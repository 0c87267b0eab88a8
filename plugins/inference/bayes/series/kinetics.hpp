// The constants of the model that all genes share, and that the data determine.
#pragma once

namespace bni::bayes::series {

/// Times are in typical steps.
struct Kinetics {
    double decay = 0.5;  ///< the rate at which a gene relaxes to the level that its inputs set
    /// The weight of a step's end, against its start, in the regulator level that drives it. It is
    /// 0 where genes answer with a delay of a whole step.
    double immediacy = 0.45;
    double window = 0;         ///< how long hidden perturbations last from the start; 0 if none do
    double hidden_rate = 0.2;  ///< the share of genes that they hit in a series
};

}  // namespace bni::bayes::series
