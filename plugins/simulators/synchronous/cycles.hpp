// Follows states to their cycles, in spaces too large for a table.
#pragma once

#include <bni/attractor_search.hpp>

namespace bni::synchronous {

/// Runs the states in `lanes` of `genes`, which has a word per free gene. Returns a state on the
/// cycle of each one that finds its cycle within `max_steps`.
[[nodiscard]] std::vector<State> run_to_cycles(AttractorSearch& search, const StateSpace& space,
                                               std::vector<Word> genes, Word lanes,
                                               std::size_t max_steps);

/// The states at which a batch of up to 64 random starts enters cycles.
[[nodiscard]] std::vector<State> sample_cycles(AttractorSearch& search, const StateSpace& space,
                                               std::uint64_t stream, std::size_t starts,
                                               std::size_t max_steps);

/// Adds each cycle to a search once.
class CycleRegister {
public:
    CycleRegister(AttractorSearch& search, const StateSpace& space)
        : search_(search), space_(space), signals_(space.circuit) {}

    /// The index of the attractor through `state`, which is added if it is new. Empty if there is
    /// no room for it.
    std::optional<std::size_t> add(const State& state);

    /// The states of all cycles, in the order in which they were added.
    [[nodiscard]] std::span<const State* const> states() const { return states_; }

private:
    AttractorSearch& search_;
    const StateSpace& space_;
    Signals<Word> signals_;
    std::unordered_map<State, std::size_t, StateHash> attractor_of_;
    std::vector<const State*> states_;
};

}  // namespace bni::synchronous
