// From the posterior to a network, and to a signed ranking of all candidate edges.
#pragma once

#include <bni/call.hpp>

#include "knowledge.hpp"

namespace bni::bayes {

/// The lowest probability of the set of best edges whose expected MCC is highest, among `pairs`
/// possible edges. Above 1 if no edge is probable enough to stand in a network.
[[nodiscard]] double best_cutoff(std::vector<float> probabilities, double pairs);

/// The required edges and those at or above the cutoff, with their signs.
[[nodiscard]] Wiring select_wiring(const Call& call, const Terms& terms, const Knowledge& knowledge,
                                   const Posterior& posterior, double cutoff);

/// One target's candidates with probability and sign. The regulators of its rule are selected.
[[nodiscard]] std::vector<Edge> rank_edges(const Terms& terms, const Knowledge& knowledge,
                                           const Posterior& posterior,
                                           std::span<const Parent> parents, const Rule& rule);

/// Whether some term can tell this gene's targets from its regulators.
[[nodiscard]] bool is_directed(const Terms& terms, Gene regulator);

}  // namespace bni::bayes
