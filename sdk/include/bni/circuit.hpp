// Rules as one circuit of two-input AND gates, in which equal gates are shared and constants are
// folded. Searches that evaluate a model millions of times, or hand it to a solver, start here.
#pragma once

#include <bni/rule.hpp>
#include <unordered_map>

namespace bni {

/// A node's index times two, plus one if it is negated. Node 0 is false; the inputs follow it, and
/// then the gates.
using Wire = std::uint32_t;
inline constexpr Wire false_wire = 0;
inline constexpr Wire true_wire = 1;

[[nodiscard]] constexpr Wire negation(Wire wire) { return wire ^ 1U; }
[[nodiscard]] constexpr Wire input_wire(std::size_t input) {
    return static_cast<Wire>(2 * (input + 1));
}

struct Circuit {
    struct Gate {
        Wire left = 0;
        Wire right = 0;
    };
    std::size_t input_count = 0;
    std::vector<Gate> gates;  ///< operands come before their users

    [[nodiscard]] Wire gate_wire(std::size_t gate) const { return input_wire(input_count + gate); }
    [[nodiscard]] std::size_t wire_count() const { return gate_wire(gates.size()); }
};

/// The value of every wire in many states at once. `Lanes` is a word, or a vector of words.
template <class Lanes>
class Signals {
public:
    explicit Signals(const Circuit& circuit) : circuit_(circuit), values_(circuit.wire_count()) {
        set(false_wire, Lanes{});
    }

    void set_input(std::size_t input, const Lanes& value) { set(input_wire(input), value); }

    void propagate() {
        std::size_t wire = circuit_.gate_wire(0);
        for (const auto [left, right] : circuit_.gates) {
            set(wire, values_[left] & values_[right]);
            wire += 2;
        }
    }

    [[nodiscard]] const Lanes& operator[](Wire wire) const { return values_[wire]; }

private:
    // Keeping both polarities spares every reader a test of the sign.
    void set(std::size_t wire, Lanes value) {
        values_[wire] = value;
        values_[wire + 1] = ~value;
    }

    const Circuit& circuit_;
    std::vector<Lanes> values_;
};

class CircuitBuilder {
public:
    explicit CircuitBuilder(std::size_t input_count) : circuit_{input_count, {}} {}

    Wire both(Wire a, Wire b) {
        if (a > b) std::swap(a, b);
        if (a == false_wire || a == negation(b)) return false_wire;
        if (a == true_wire || a == b) return b;
        const auto [entry, is_new] =
            known_.try_emplace((Word{a} << 32U) | b, circuit_.gate_wire(circuit_.gates.size()));
        if (is_new) circuit_.gates.push_back({a, b});
        return entry->second;
    }
    Wire either(Wire a, Wire b) { return negation(both(negation(a), negation(b))); }
    Wire differ(Wire a, Wire b) { return choose(a, negation(b), b); }

    Wire choose(Wire condition, Wire then, Wire otherwise) {
        if (then == otherwise) return then;
        if (then == true_wire) return either(condition, otherwise);
        if (otherwise == true_wire) return either(negation(condition), then);
        const Wire when_true = both(condition, then);
        return either(when_true, both(negation(condition), otherwise));
    }

    /// `genes` has the wire of each gene of the model.
    Wire add_rule(const Rule& rule, std::span<const Wire> genes) {
        std::vector<Wire> nodes;
        std::vector<Wire> operands;
        for (const Node& node : rule.nodes) {
            operands.clear();
            for (const std::uint32_t code : rule.operands_of(node)) {
                operands.push_back(nodes[Operand{code}.node()] ^ (code & 1U));
            }
            nodes.push_back(node.operation == BNI_NODE_INPUT
                                ? genes[rule.regulators[static_cast<std::size_t>(node.value)]]
                                : gate(rule, node, operands));
        }
        return nodes.back();
    }

    /// Hands over the circuit; the builder is spent.
    [[nodiscard]] Circuit finish() { return std::move(circuit_); }

private:
    using Wires = std::span<const Wire>;

    Wire gate(const Rule& rule, const Node& node, Wires operands) {
        const auto fold = [&](Wire value, Wire (CircuitBuilder::*join)(Wire, Wire)) {
            for (const Wire operand : operands) value = (this->*join)(value, operand);
            return value;
        };
        switch (node.operation) {
            case BNI_NODE_AND: return fold(true_wire, &CircuitBuilder::both);
            case BNI_NODE_OR: return fold(false_wire, &CircuitBuilder::either);
            case BNI_NODE_XOR: return fold(false_wire, &CircuitBuilder::differ);
            case BNI_NODE_THRESHOLD: return threshold(operands, rule.words_of(node), node.value);
            case BNI_NODE_TABLE: return table(operands, rule.words_of(node), 0);
            case BNI_NODE_ROWS:
                return rows(operands, rule.words_of(node), static_cast<std::size_t>(node.value));
            default: return node.value != 0 ? true_wire : false_wire;
        }
    }

    /// Adds the weights to minus the bound in two's complement, and reads the sign.
    Wire threshold(Wires operands, BitColumn weights, std::int64_t bound) {
        const auto magnitude = [](Word value) { return std::min(value, 0 - value); };
        Word largest = magnitude(static_cast<Word>(bound));
        for (std::size_t i = 0; i < operands.size(); ++i) largest += magnitude(weights[i]);
        std::vector<Wire> sum(std::min<std::size_t>(std::bit_width(largest) + 1, word_bits));
        const Word start = 0 - static_cast<Word>(bound);
        for (std::size_t bit = 0; bit < sum.size(); ++bit) sum[bit] = (start >> bit) & 1U;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            Wire carry = false_wire;
            for (std::size_t bit = 0; bit < sum.size(); ++bit) {
                const Wire addend = ((weights[i] >> bit) & 1U) != 0 ? operands[i] : false_wire;
                const Wire odd = differ(sum[bit], addend);
                sum[bit] = differ(odd, carry);
                carry = choose(odd, carry, addend);
            }
        }
        return negation(sum.back());
    }

    Wire table(Wires operands, BitColumn outputs, std::size_t first_row) {
        if (operands.empty()) return bit_at(outputs, first_row) ? true_wire : false_wire;
        const Wires rest = operands.first(operands.size() - 1);
        const Wire off = table(rest, outputs, first_row);
        const Wire on = table(rest, outputs, first_row + (std::size_t{1} << rest.size()));
        return choose(operands.back(), on, off);
    }

    Wire rows(Wires operands, BitColumn words, std::size_t row_count) {
        const std::size_t key_bits = operands.size() - 1;
        const std::size_t width = words_for(key_bits);
        const BitColumn outputs = words.subspan(row_count * width);
        Wire value = operands.back();
        for (std::size_t row = 0; row < row_count; ++row) {
            Wire matches = true_wire;
            for (std::size_t i = 0; i < key_bits; ++i) {
                const bool on = bit_at(words.subspan(row * width), i);
                matches = both(matches, on ? operands[i] : negation(operands[i]));
            }
            value = choose(matches, bit_at(outputs, row) ? true_wire : false_wire, value);
        }
        return value;
    }

    Circuit circuit_;
    std::unordered_map<Word, Wire> known_;
};

}  // namespace bni
