// The constants of the model that all genes share, and that the data determine.
#pragma once

namespace bni::bayes::series {

/// How a regulator's transcript reaches its targets.
struct Delay {
    /// The lifetime of its protein, over that of a transcript; 0 if the transcript stands for it.
    double protein_lifetime = 1.15;
    /// The weight of a step's end, against its start, in the level that drives the step. It is 0
    /// where genes answer a whole step later.
    double immediacy = 0.5;
};

/// Times are in typical steps.
struct Kinetics {
    double decay = 0.5;  ///< the rate at which a gene relaxes to the level that its inputs set
    Delay delay;
    double window = 0;         ///< how long hidden perturbations last from the start; 0 if none do
    double hidden_rate = 0.2;  ///< the share of genes that they hit in a series
};

}  // namespace bni::bayes::series
