#include "cycles.hpp"

#include "searches.hpp"

namespace bni::synchronous {

std::vector<State> run_to_cycles(AttractorSearch& search, const StateSpace& space,
                                 std::vector<Word> genes, Word lanes, std::size_t max_steps) {
    constexpr std::size_t steps_between_checks = 256;
    Signals<Word> signals(space.circuit);
    std::vector<Word> mark = genes;
    Word transient = lanes;
    // Brent's method: the mark moves up at each power of two.
    for (std::size_t steps = 1; transient != 0 && steps <= max_steps; ++steps) {
        if (steps % steps_between_checks == 0 && search.expired()) break;
        for (std::size_t i = 0; i < genes.size(); ++i) signals.set_input(i, genes[i]);
        signals.propagate();
        Word moved = 0;
        for (std::size_t i = 0; i < genes.size(); ++i) {
            const Word next = signals[space.next[i].surely];
            moved |= std::exchange(genes[i], next) ^ next;
        }
        transient &= moved & differing_lanes(genes, mark);
        if (std::has_single_bit(steps)) mark = genes;
    }
    std::vector<State> states;
    for_each_one(lanes & ~transient,
                 [&](std::size_t lane) { states.push_back(lane_state(genes, lane)); });
    return states;
}

std::vector<State> sample_cycles(AttractorSearch& search, const StateSpace& space,
                                 std::uint64_t stream, std::size_t starts, std::size_t max_steps) {
    Random random = search.call().random(stream);
    std::vector<Word> genes(space.size());
    for (Word& gene : genes) gene = random.word();
    return run_to_cycles(search, space, std::move(genes), low_bits(starts), max_steps);
}

std::optional<std::size_t> CycleRegister::add(const State& state) {
    if (const auto known = attractor_of_.find(state); known != attractor_of_.end()) {
        return known->second;
    }
    if (!search_.has_room()) return std::nullopt;
    // A state costs about 100 bytes here beside its words.
    constexpr std::size_t most_words = std::size_t{1} << 26U;
    constexpr std::size_t overhead_words = 12;
    const std::size_t most_states = most_words / (state.size() + overhead_words);
    std::vector<State> cycle;
    for (State next = state; cycle.empty() || next != state;) {
        if (states_.size() + cycle.size() >= most_states) {
            search_.fall_short("the cycles have too many states to keep in memory");
            return std::nullopt;
        }
        if (search_.expired()) return std::nullopt;
        cycle.push_back(next);
        space_.evaluate(signals_, cycle.back(), next, next);
    }
    for (const State& member : cycle) {
        states_.push_back(&attractor_of_.emplace(member, search_.attractors.size()).first->first);
    }
    std::rotate(cycle.begin(), std::ranges::min_element(cycle), cycle.end());
    const std::size_t listed = std::min(cycle.size(), search_.room_for_states());
    return search_.add(space_, std::span(cycle).first(listed), static_cast<double>(cycle.size()));
}

void search_by_sampling(AttractorSearch& search, const StateSpace& space, std::size_t starts,
                        std::size_t max_steps) {
    constexpr std::size_t batches_at_once = 256;
    CycleRegister cycles(search, space);
    std::vector<std::size_t> hits;
    std::size_t settled = 0;
    std::size_t tried = 0;
    while (tried < starts && !search.expired()) {
        std::vector<std::vector<State>> ends(std::min(batches_at_once, words_for(starts - tried)));
        search.call().parallel_for(ends.size(), [&](std::size_t batch) {
            const std::size_t first = tried + batch * word_bits;
            ends[batch] = sample_cycles(search, space, first, starts - first, max_steps);
        });
        tried = std::min(starts, tried + ends.size() * word_bits);
        for (const std::vector<State>& batch : ends) {
            settled += batch.size();
            for (const State& state : batch) {
                const std::optional<std::size_t> attractor = cycles.add(state);
                hits.resize(search.attractors.size());
                if (attractor) ++hits[*attractor];
            }
        }
        if (search.call().progress(tried, starts)) break;
    }
    for (std::size_t i = 0; i < hits.size(); ++i) {
        search.attractors[i].basin = static_cast<double>(hits[i]) / static_cast<double>(tried);
    }
    search.fall_short(sampling_shortfall(tried));
    if (settled < tried) {
        search.fall_short(std::to_string(tried - settled) +
                          " starts found no cycle; max_steps bounds how far they run");
    }
    search.set_start_states(tried);
}

}  // namespace bni::synchronous
