// Estimates the constants of the model from the data.
#pragma once

#include "regulators.hpp"

namespace bni::bayes::series {

/// From a panel of genes, whose parents are guessed greedily among the regulators.
[[nodiscard]] Kinetics initial_kinetics(const Call& call, const Courses& courses, Genes regulators);

/// An estimate near `kinetics`, for a sampled network. `regulators` were made with `kinetics`.
[[nodiscard]] Kinetics refined_kinetics(const Call& call, const Courses& courses,
                                        std::span<const Explanation> explanations,
                                        const Regulators& regulators, Kinetics kinetics);

/// The volatility that suits one target, given the inputs of its links.
[[nodiscard]] double best_volatility(const Timeline& timeline, const Course& course,
                                     const Kinetics& kinetics,
                                     std::span<const float* const> curves);

}  // namespace bni::bayes::series
