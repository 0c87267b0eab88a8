// Estimates the constants of the model from the data, given a guess at the network.
#pragma once

#include "explanation.hpp"

namespace bni::bayes::series {

/// A first estimate, from each gene's course on its own.
[[nodiscard]] Kinetics initial_kinetics(const Call& call, const Courses& courses);

/// An estimate near `kinetics`, under which `responses` were made.
[[nodiscard]] Kinetics refined_kinetics(const Call& call, const Courses& courses,
                                        std::span<const Explanation> explanations,
                                        std::span<const Responses> responses, Kinetics kinetics);

/// The volatility that suits one target, given the inputs of its links.
[[nodiscard]] double best_volatility(const Timeline& timeline, const Course& course,
                                     const Kinetics& kinetics,
                                     std::span<const float* const> curves);

}  // namespace bni::bayes::series
