// The searches for synchronous attractors. Each adds what it finds to `search`.
#pragma once

#include <bni/attractor_search.hpp>

namespace bni::synchronous {

/// A table of 4 bytes per state takes 1 GiB at this size.
inline constexpr std::size_t exhaustive_genes = 28;

/// Follows every state, and so counts the basins exactly.
void search_exhaustively(AttractorSearch& search, const StateSpace& space);

/// Follows random states for at most `max_steps` each, and estimates the basins.
void search_by_sampling(AttractorSearch& search, const StateSpace& space, std::size_t starts,
                        std::size_t max_steps);

/// All attractors, by bounded model checking. It gives no basins.
void search_by_sat(AttractorSearch& search, const RuleChoices& choices, const Clamps& clamps,
                   std::size_t max_steps);

/// The states that none of the space's rules changes.
void search_fixed_points(AttractorSearch& search, const StateSpace& space);

}  // namespace bni::synchronous
