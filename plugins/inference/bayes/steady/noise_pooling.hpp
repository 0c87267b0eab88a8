// Noise estimates of single genes, steadied by those of all the others.
#pragma once

#include "responses.hpp"

namespace bni::bayes {

[[nodiscard]] constexpr double square(double value) { return value * value; }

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

/// A gene that takes a different level in every mutant of a context is more likely restless in that
/// medium than a target of them all. The lower quartile of the distances between conditions (Qn of
/// Rousseeuw and Croux 1993) stays small for a gene that just switches between two levels.
void widen_if_restless(std::span<Response* const> context, double noise);

}  // namespace bni::bayes
