// Noise estimates of single genes, steadied by those of all the others.
#pragma once

#include <span>
#include <vector>

namespace bni::bayes {

/// What a gene's undisturbed samples say about its noise.
struct Scatter {
    double squares = 0;
    double freedom = 0;  ///< degrees of freedom
    double level = 0;
    bool is_clipped = false;  ///< so near zero that part of its noise is cut off
};

/// Each gene's standard deviation, shrunk towards that of genes at a like level by as much as
/// sampling error explains their differences (the empirical Bayes estimate of Smyth 2004).
[[nodiscard]] std::vector<double> pooled_noise(std::span<const Scatter> genes);

/// The exponent with which noise still grows with the level; near 0 if the genes cannot tell.
[[nodiscard]] double noise_growth(std::span<const Scatter> genes);

}  // namespace bni::bayes
