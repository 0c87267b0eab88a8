// Attractors of a large model under a random update scheme. Walks from random states end near
// attractors, and a search of the state graph from there proves those that are small enough.
#pragma once

#include <bni/simulation.hpp>
#include <bni/state_graph.hpp>
#include <set>

namespace bni::random_walks {

/// The values that each free gene may take: a state for "may be on" and one for "may be off".
using Subspace = std::pair<State, State>;

/// For each lane's state, a subspace around it that no update leaves, by three-valued simulation.
/// All states of an attractor get the same one.
[[nodiscard]] inline std::vector<Subspace> traps_around(const StateSpace& space,
                                                        std::vector<Word> on, std::size_t lanes) {
    std::vector<Word> off;
    for (const Word gene : on) off.push_back(~gene);
    std::vector<Word> may_be_true(space.circuit.wire_count());
    may_be_true[true_wire] = all_ones;
    for (Word grown = 1; grown != 0;) {
        for (std::size_t gene = 0; gene < on.size(); ++gene) {
            may_be_true[input_wire(gene)] = on[gene];
            may_be_true[negation(input_wire(gene))] = off[gene];
        }
        std::size_t wire = space.circuit.gate_wire(0);
        for (const auto [left, right] : space.circuit.gates) {
            may_be_true[wire++] = may_be_true[left] & may_be_true[right];
            may_be_true[wire++] = may_be_true[negation(left)] | may_be_true[negation(right)];
        }
        grown = 0;
        for (std::size_t gene = 0; gene < on.size(); ++gene) {
            const Word turns_on = may_be_true[space.next[gene].possibly];
            const Word turns_off = may_be_true[negation(space.next[gene].surely)];
            grown |= (turns_on & ~on[gene]) | (turns_off & ~off[gene]);
            on[gene] |= turns_on;
            off[gene] |= turns_off;
        }
    }
    std::vector<Subspace> traps;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        traps.emplace_back(lane_state(on, lane), lane_state(off, lane));
    }
    return traps;
}

[[nodiscard]] inline bool contains(const Subspace& outer, const Subspace& inner) {
    for (std::size_t w = 0; w < outer.first.size(); ++w) {
        if (((inner.first[w] & ~outer.first[w]) | (inner.second[w] & ~outer.second[w])) != 0) {
            return false;
        }
    }
    return true;
}

struct Walks {
    std::size_t count = 0;
    std::size_t steps = 0;
    SchemeFactory make_scheme;
};

/// Where the walks end, by the trap that holds them. Walks cut short by the clock are left out.
[[nodiscard]] inline std::map<Subspace, std::vector<State>> walk(AttractorSearch& search,
                                                                 const StateSpace& space,
                                                                 const Clamps& clamps,
                                                                 const Walks& walks) {
    std::vector<std::vector<std::pair<Subspace, State>>> blocks(words_for(walks.count));
    search.call().for_each(blocks.size(), [&](std::size_t block) {
        Experiments experiments({.genes = std::vector<std::string>(clamps.size())}, {});
        Random random = search.call().random(2 * block);
        std::vector<Word> state;
        for (std::size_t gene = 0; gene < clamps.size(); ++gene) {
            experiments.clamped[gene] = broadcast(clamps[gene].has_value());
            experiments.held[gene] = broadcast(clamps[gene].value_or(false));
            state.push_back(random.word());
        }
        experiments.hold(state);
        const std::size_t lanes = std::min(word_bits, walks.count - block * word_bits);
        experiments.lanes = low_bits(lanes);
        const std::unique_ptr<UpdateScheme> scheme = walks.make_scheme(2 * block + 1);
        for (std::size_t step = 0; step < walks.steps; ++step) {
            if (search.expired()) return;
            scheme->step(experiments, state);
        }
        std::vector<Word> free;
        for (const GeneIndex gene : space.free) free.push_back(state[gene]);
        for (Subspace& trap : traps_around(space, free, lanes)) {
            blocks[block].emplace_back(std::move(trap), lane_state(free, blocks[block].size()));
        }
    });
    std::map<Subspace, std::vector<State>> ends;
    for (auto& block : blocks) {
        for (auto& [trap, state] : block) ends[trap].push_back(std::move(state));
    }
    return ends;
}

struct Found {
    std::vector<State> states;
    double size = missing;
    std::size_t walks = 0;
};

/// What the walks that ended in one trap lead to.
struct Findings {
    std::map<State, Found> proven;  ///< by each attractor's lowest state
    Found unproven;
};

[[nodiscard]] inline Findings explore(AttractorSearch& search, const StateSpace& space, Mover mover,
                                      std::span<const State> ends, std::size_t most_states) {
    using End = Descent<GrowingGraph>::End;
    GrowingGraph graph(space, mover);
    Descent descent(graph);
    std::size_t checks = 0;
    const auto give_up = [&] {
        return graph.size() > most_states || ++checks > most_states || search.expired();
    };
    Findings findings;
    std::map<std::uint32_t, Found*> goal_from_order;
    for (const State& state : ends) {
        const std::uint32_t first_order = descent.next_order();
        const bool spent = findings.unproven.walks > 0;
        const End end = spent ? End::gave_up : descent.from(graph.vertex_of(state), give_up);
        Found* goal = &findings.unproven;
        if (end == End::gave_up) {
            goal->states.push_back(state);
        } else if (end == End::earlier_descent) {
            goal = std::prev(goal_from_order.upper_bound(descent.met()))->second;
        } else {
            const std::span<const Vertex> vertices = descent.attractor();
            const auto state_at = [&](std::size_t i) { return graph.state(vertices[i]); };
            goal = &findings.proven[graph.state(std::ranges::min(
                vertices, {}, [&](Vertex vertex) -> const State& { return graph.state(vertex); }))];
            goal->states = states_to_list(vertices.size(), search.room_for_states(), state_at);
            goal->size = static_cast<double>(vertices.size());
        }
        ++goal->walks;
        goal_from_order[first_order] = goal;
    }
    return findings;
}

/// Adds the attractors that the walks reach, with the share of walks as their basins. An attractor
/// that is too large to prove has no size, and lists the states at which its walks ended.
inline void search_by_walks(AttractorSearch& search, const StateSpace& space, const Clamps& clamps,
                            Mover mover, const Walks& walks) {
    const auto by_trap = walk(search, space, clamps, walks);
    const std::vector<std::pair<Subspace, std::vector<State>>> traps(by_trap.begin(),
                                                                     by_trap.end());
    // The traps share a budget of states, so that a model with many inputs takes no longer.
    constexpr std::size_t words_in_all = std::size_t{1} << 18U;
    constexpr std::size_t least_states = 256;
    const std::size_t most_states =
        least_states + words_in_all / std::max<std::size_t>(1, traps.size() * space.held.size());
    std::vector<Findings> findings(traps.size());
    search.call().for_each(traps.size(), [&](std::size_t i) {
        findings[i] = explore(search, space, mover, traps[i].second, most_states);
    });

    std::map<State, Found> proven;
    std::vector<Found> found;
    std::size_t finished = 0;
    std::size_t unsettled = 0;
    for (std::size_t i = 0; i < traps.size(); ++i) {
        finished += traps[i].second.size();
        for (auto& [lowest, one] : findings[i].proven) {
            one.walks += proven[lowest].walks;
            proven[lowest] = std::move(one);
        }
        Found& unproven = findings[i].unproven;
        if (unproven.walks == 0) continue;
        // Every trap holds an attractor, but it may be the one that a smaller trap stands for.
        const auto is_inside = [&](const auto& other) {
            return &other != &traps[i] && contains(traps[i].first, other.first);
        };
        if (!findings[i].proven.empty() || std::ranges::any_of(traps, is_inside)) {
            unsettled += unproven.walks;
            continue;
        }
        const std::set<State> distinct(unproven.states.begin(), unproven.states.end());
        found.push_back({{distinct.begin(), distinct.end()}, missing, unproven.walks});
    }

    search.set_start_states(finished);
    search.fall_short(sampling_shortfall(finished));
    if (!found.empty()) {
        search.fall_short(
            "an entry without a size stands for a region that no update leaves and that is too "
            "large to explore; it lists the states at which walks ended there");
    }
    if (unsettled > 0) {
        search.fall_short(std::to_string(unsettled) +
                          " walks had not settled; raise settling_steps to place them");
    }
    for (auto& [lowest, one] : proven) found.push_back(std::move(one));
    std::ranges::stable_sort(found, std::greater(), &Found::walks);
    for (Found& one : found) {
        if (!search.has_room()) return;
        one.states.resize(std::min(one.states.size(), search.room_for_states()));
        search.add(space, one.states, one.size);
        search.attractors.back().basin =
            static_cast<double>(one.walks) / static_cast<double>(finished);
    }
}

}  // namespace bni::random_walks
