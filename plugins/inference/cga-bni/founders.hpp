// The first generation.
#pragma once

#include <bni/transitions.hpp>
#include <optional>

#include "problem.hpp"

namespace bni::cga {

/// Edges with their signs, before the rules are settled.
struct Wiring {
    std::vector<Layers> rules;
    std::optional<PathCounts> counts;
};

/// The prior's required edges, the direct constraints, and an edge for each indirect constraint
/// that these leave open. Drops from `problem` the demands that no allowed edge can meet, and
/// freezes its genes.
[[nodiscard]] Wiring wire_constraints(Problem& problem);

/// Gives each gene without any edge a regulator, preferring those of high degree.
void connect_isolated(const Problem& problem, Wiring& wiring, Random& random);

/// An unscored member. Its rules fit `steps` or, if that is null, are random.
[[nodiscard]] Member found(const Problem& problem, Wiring wiring, const Transitions* steps,
                           Random& random);

}  // namespace bni::cga
