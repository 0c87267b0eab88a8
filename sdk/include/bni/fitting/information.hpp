// Mutual information between 0/1 columns, over the rows in which both are known.
#pragma once

#include <array>
#include <bni/fitting/examples.hpp>

namespace bni::fitting {

/// Scores that differ by less than this are tied.
inline constexpr double information_tolerance = 1e-12;

/// In bits. It is scaled by the share of the second gene's rows in which the first is known, so a
/// gene with few values cannot look informative by luck.
[[nodiscard]] inline double mutual_information(const Weights& weights, const Sides& first,
                                               GeneIndex a, const Sides& second, GeneIndex b) {
    const auto both = [&](bool x, bool y) {
        return static_cast<double>(weights.of_both(first(a, x), second(b, y)));
    };
    const std::array<double, 4> joint{both(false, false), both(false, true), both(true, false),
                                      both(true, true)};
    const double shared = joint[0] + joint[1] + joint[2] + joint[3];
    if (shared == 0) return 0;
    double sum = 0;
    for (std::size_t cell = 0; cell < joint.size(); ++cell) {
        if (joint[cell] == 0) continue;
        const double margins = (joint[cell] + joint[cell ^ 1U]) * (joint[cell] + joint[cell ^ 2U]);
        sum += joint[cell] * std::log2(joint[cell] * shared / margins);
    }
    const Weight all =
        weights.sum([&](std::size_t w) { return second.on[b][w] | second.off[b][w]; });
    return std::max(0.0, sum / static_cast<double>(all));
}

/// What a regulator tells of the target's next value.
[[nodiscard]] inline double relevance(const Examples& examples, GeneIndex regulator,
                                      GeneIndex target) {
    return mutual_information(examples.weights, examples.before, regulator, examples.after, target);
}

}  // namespace bni::fitting
