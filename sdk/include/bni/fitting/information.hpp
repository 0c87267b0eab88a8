// Mutual information between 0/1 columns, over the rows in which both are known.
#pragma once

#include <array>
#include <bni/fitting/examples.hpp>
#include <bni/table_information.hpp>
#include <numbers>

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
    std::array<double, 2> columns{};
    const double sum = summed_information(joint, columns) / std::numbers::ln2;
    if (sum == 0) return 0;
    const Weight all =
        weights.sum([&](std::size_t w) { return second.on[b][w] | second.off[b][w]; });
    return sum / static_cast<double>(all);
}

/// What a regulator tells of the target's next value.
[[nodiscard]] inline double relevance(const Examples& examples, GeneIndex regulator,
                                      GeneIndex target) {
    return mutual_information(examples.weights, examples.before, regulator, examples.after, target);
}

}  // namespace bni::fitting
