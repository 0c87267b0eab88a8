// Attractors by bounded model checking, after Dubrova and Teslenko (IEEE/ACM TCBB 8:1393, 2011).
// The solver looks for a path that ends outside all known cycles. Its last state leads to a new
// cycle, or else the paths must grow. Once no such path exists, no cycle is missing.
#include "cycles.hpp"
#include "formula.hpp"
#include "searches.hpp"

namespace bni::synchronous {

namespace {

/// Also holds the genes that feed no loop. Each cycle of the others sets their course in one way
/// alone, so the cycles of the core and of the whole correspond one to one.
Clamps without_outputs(const StateSpace& space, Clamps clamps) {
    const Circuit& circuit = space.circuit;
    const auto sources = [&](std::size_t node) -> std::vector<Wire> {
        if (node <= space.size()) return {space.next[node - 1].surely};
        const auto [left, right] = circuit.gates[node - 1 - space.size()];
        return {left, right};
    };
    std::vector<std::size_t> readers(circuit.wire_count() / 2);
    for (std::size_t node = 1; node < readers.size(); ++node) {
        for (const Wire source : sources(node)) ++readers[source / 2];
    }
    std::vector<std::size_t> unread;
    for (std::size_t node = 1; node < readers.size(); ++node) {
        if (readers[node] == 0) unread.push_back(node);
    }
    while (!unread.empty()) {
        const std::size_t node = unread.back();
        unread.pop_back();
        if (node <= space.size()) clamps[space.free[node - 1]] = false;
        for (const Wire source : sources(node)) {
            if (--readers[source / 2] == 0 && source > true_wire) unread.push_back(source / 2);
        }
    }
    return clamps;
}

/// A state of one space in another, whose further genes have the values at which the first holds
/// them.
State translate(const State& state, const StateSpace& from, const StateSpace& to) {
    const State whole = from.with_held_genes(state);
    State translated(words_for(to.size()));
    for (std::size_t i = 0; i < to.size(); ++i) set_bit(translated, i, bit_at(whole, to.free[i]));
    return translated;
}

}  // namespace

void search_by_sat(AttractorSearch& search, const RuleChoices& choices, const Clamps& clamps,
                   std::size_t max_steps) {
    // CaDiCaL takes about half a kilobyte for each variable with its clauses.
    constexpr std::size_t most_variables = 1'500'000;
    constexpr std::size_t most_excluded_literals = 100'000'000;
    constexpr std::size_t fruitless_batches = 4;
    const StateSpace space(choices, clamps);
    CycleRegister cycles(search, space);

    // Sampling finds the common cycles far more cheaply than the solver does.
    for (std::size_t batch = 0, last_gain = 0; batch < last_gain + fruitless_batches; ++batch) {
        const std::size_t before = search.attractors.size();
        for (const State& state : sample_cycles(search, space, batch, word_bits, max_steps)) {
            if (!cycles.add(state)) return;
        }
        if (search.expired()) return;
        if (search.attractors.size() > before) last_gain = batch;
    }

    const StateSpace core(choices, without_outputs(space, clamps));
    Formula formula(search, core);
    const Formula::Literals last = formula.new_state();
    Formula::Literals first = last;
    std::size_t length = 0;
    for (std::size_t excluded = 0;;) {
        if (cycles.states().size() * core.size() > most_excluded_literals) {
            search.fall_short("the cycles have too many states to rule out further ones");
            return;
        }
        for (; excluded < cycles.states().size() && !search.expired(); ++excluded) {
            formula.exclude(last, translate(*cycles.states()[excluded], space, core));
        }
        if (!formula.solve()) return;
        const State end = translate(formula.solution(last), core, space);
        std::vector<Word> genes;
        for (std::size_t i = 0; i < space.size(); ++i) genes.push_back(broadcast(bit_at(end, i)));
        const std::vector<State> reached = run_to_cycles(search, space, genes, 1, max_steps);
        if (reached.empty()) {
            search.fall_short("a state found no cycle; max_steps bounds how far it runs");
            return;
        }
        if (!cycles.add(reached.front())) return;
        if (excluded < cycles.states().size()) continue;

        for (const std::size_t goal = length + length / 2 + 2; length < goal; ++length) {
            if (formula.variable_count() > most_variables) {
                search.fall_short(
                    "the paths into the cycles are too long to rule out further ones");
                return;
            }
            if (search.expired()) return;
            const Formula::Literals after = std::exchange(first, formula.new_state());
            formula.require_step(first, after);
        }
    }
}

void search_fixed_points(AttractorSearch& search, const StateSpace& space) {
    Formula formula(search, space);
    const Formula::Literals genes = formula.new_state();
    formula.require_step(genes, genes);
    while (formula.solve() && search.has_room()) {
        const State state = formula.solution(genes);
        search.add(space, {&state, 1}, 1);
        formula.exclude(genes, state);
    }
}

}  // namespace bni::synchronous
