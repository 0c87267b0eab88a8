#include "formula.hpp"

namespace bni::synchronous {

Formula::Formula(AttractorSearch& search, const StateSpace& space)
    : search_(search), space_(space) {
    const Circuit& circuit = space.circuit;
    // A gate needs no variable of its own if it is read once, plainly and by another gate.
    constexpr unsigned needs_variable = 2;
    std::vector<unsigned> demand(circuit.wire_count() / 2);
    for (const NextValue& next : space.next) {
        demand[next.surely / 2] = demand[next.possibly / 2] = needs_variable;
    }
    for (std::size_t gate = circuit.gates.size(); gate-- > 0;) {
        if (demand[circuit.gate_wire(gate) / 2] == 0) continue;
        for (const Wire operand : {circuit.gates[gate].left, circuit.gates[gate].right}) {
            demand[operand / 2] += operand % 2 == 0 ? 1 : needs_variable;
        }
    }
    for (std::size_t gate = 0; gate < circuit.gates.size(); ++gate) {
        const Wire output = circuit.gate_wire(gate);
        if (demand[output / 2] < needs_variable) continue;
        Conjunction conjunction{output, {}};
        for (std::vector<Wire> open{output}; !open.empty();) {
            const Wire wire = open.back();
            open.pop_back();
            const bool merged = wire >= circuit.gate_wire(0) && demand[wire / 2] < needs_variable;
            if (wire == output || merged) {
                const auto [left, right] = circuit.gates[(wire - circuit.gate_wire(0)) / 2];
                open.insert(open.end(), {left, right});
            } else {
                conjunction.operands.push_back(wire);
            }
        }
        conjunctions_.push_back(std::move(conjunction));
    }
    solver_.set("quiet", 1);
    // Both cost more at each of the many short calls than they save.
    solver_.set("lucky", 0);
    solver_.set("profile", 0);
    solver_.connect_terminator(this);
    add_clause({1});
}

Formula::Literals Formula::new_state() {
    Literals literals(space_.size());
    for (int& literal : literals) literal = ++variables_;
    return literals;
}

void Formula::require_step(const Literals& before, const Literals& after) {
    std::vector<int> of_node(space_.circuit.wire_count() / 2);
    of_node[0] = -1;
    std::ranges::copy(before, of_node.begin() + 1);
    const auto literal = [&](Wire wire) {
        return wire % 2 == 0 ? of_node[wire / 2] : -of_node[wire / 2];
    };
    for (std::size_t gene = 0; gene < after.size(); ++gene) {
        for (const Wire wire : {space_.next[gene].surely, space_.next[gene].possibly}) {
            if (literal(wire) == 0) {
                of_node[wire / 2] = wire % 2 == 0 ? after[gene] : -after[gene];
            } else if (literal(wire) != after[gene]) {
                add_clause({literal(wire), -after[gene]});
                add_clause({-literal(wire), after[gene]});
            }
        }
    }
    for (const auto& [output, operands] : conjunctions_) {
        if (literal(output) == 0) of_node[output / 2] = ++variables_;
        for (const Wire operand : operands) add_clause({-literal(output), literal(operand)});
        for (const Wire operand : operands) solver_.add(-literal(operand));
        add_clause({literal(output)});
    }
}

void Formula::exclude(const Literals& literals, const State& state) {
    for (std::size_t gene = 0; gene < literals.size(); ++gene) {
        solver_.add(bit_at(state, gene) ? -literals[gene] : literals[gene]);
    }
    solver_.add(0);
}

bool Formula::solve() {
    constexpr int satisfiable = 10;
    solver_.reserve(variables_);
    return !search_.expired() && solver_.solve() == satisfiable;
}

State Formula::solution(const Literals& literals) {
    State state(words_for(literals.size()));
    for (std::size_t gene = 0; gene < literals.size(); ++gene) {
        set_bit(state, gene, solver_.val(literals[gene]) > 0);
    }
    return state;
}

bool Formula::terminate() { return search_.expired(); }

void Formula::add_clause(std::initializer_list<int> literals) {
    for (const int literal : literals) solver_.add(literal);
    solver_.add(0);
}

}  // namespace bni::synchronous
