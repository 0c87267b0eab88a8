// Boolean rules as values, and ways to build them. plugin.h defines the nodes.
#pragma once

#include <bni/data.hpp>
#include <utility>

namespace bni {

using Node = bni_node;
using Sign = std::int32_t;  ///< one of BNI_SIGN_*

struct Rule {
    GeneIndex target = 0;
    std::vector<GeneIndex> regulators;
    std::vector<Sign> signs;  ///< per regulator; the host derives them if this is empty
    std::vector<Node> nodes;
    std::vector<std::uint32_t> operands;
    std::vector<Word> words;
    double weight = 1;
    std::uint32_t member = 0;

    [[nodiscard]] std::span<const std::uint32_t> operands_of(const Node& node) const {
        return std::span(operands).subspan(node.first_operand, node.operand_count);
    }
    /// The node's words and all that follow them.
    [[nodiscard]] BitColumn words_of(const Node& node) const {
        return std::span(words).subspan(node.first_word);
    }
};

/// A node of the rule being built, plain or negated.
struct Operand {
    std::uint32_t code = 0;

    [[nodiscard]] Operand operator!() const { return {code ^ 1U}; }
    [[nodiscard]] Operand equals(bool value) const { return value ? *this : !*this; }
    [[nodiscard]] std::uint32_t node() const { return code >> 1U; }
    [[nodiscard]] bool negated() const { return (code & 1U) != 0; }
};

/// One row of a partial table: a bit column over the inputs, and the output.
struct TableRow {
    std::vector<Word> key;
    bool output = false;
};

/// Builds a rule from the leaves up: `rule.finish(rule.all_of({rule.input(a), !rule.input(b)}))`.
class RuleBuilder {
public:
    explicit RuleBuilder(GeneIndex target) { rule_.target = target; }

    Operand constant(bool value) { return add(BNI_NODE_CONSTANT, {}, value ? 1 : 0); }

    /// A gene's first use makes it the next regulator.
    Operand input(GeneIndex gene) {
        const auto position = std::find(rule_.regulators.begin(), rule_.regulators.end(), gene) -
                              rule_.regulators.begin();
        if (position == std::ssize(inputs_)) {
            rule_.regulators.push_back(gene);
            inputs_.push_back(add(BNI_NODE_INPUT, {}, position));
        }
        return inputs_[static_cast<std::size_t>(position)];
    }

    std::vector<Operand> inputs(std::span<const GeneIndex> genes) {
        std::vector<Operand> operands;
        for (const GeneIndex gene : genes) operands.push_back(input(gene));
        return operands;
    }

    Operand all_of(const std::vector<Operand>& operands) { return join(BNI_NODE_AND, operands); }
    Operand any_of(const std::vector<Operand>& operands) { return join(BNI_NODE_OR, operands); }
    Operand parity(const std::vector<Operand>& operands) { return join(BNI_NODE_XOR, operands); }

    /// True if the weights of the true operands sum to at least `bound`.
    Operand threshold(const std::vector<Operand>& operands, std::span<const std::int64_t> weights,
                      std::int64_t bound) {
        const Operand node = add(BNI_NODE_THRESHOLD, operands, bound);
        for (const std::int64_t weight : weights) rule_.words.push_back(static_cast<Word>(weight));
        return node;
    }

    /// Operand 0 is the lowest bit of the index into `outputs`.
    Operand table(const std::vector<Operand>& operands, BitColumn outputs) {
        const Operand node = add(BNI_NODE_TABLE, operands, 0);
        rule_.words.insert(rule_.words.end(), outputs.begin(), outputs.end());
        return node;
    }

    /// Rows have distinct keys, in any order. A pattern without a row gives `fallback`.
    Operand rows(std::vector<Operand> operands, std::vector<TableRow> rows, Operand fallback) {
        std::sort(rows.begin(), rows.end(),
                  [](const TableRow& a, const TableRow& b) { return a.key < b.key; });
        operands.push_back(fallback);
        const Operand node = add(BNI_NODE_ROWS, operands, std::ssize(rows));
        std::vector<Word> outputs(words_for(rows.size()));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rule_.words.insert(rule_.words.end(), rows[row].key.begin(), rows[row].key.end());
            set_bit(outputs, row, rows[row].output);
        }
        rule_.words.insert(rule_.words.end(), outputs.begin(), outputs.end());
        return node;
    }

    /// Hands over the rule; the builder is spent.
    [[nodiscard]] Rule finish(Operand root) {
        if (root.negated() || root.node() + 1 != rule_.nodes.size()) add(BNI_NODE_AND, {root}, 0);
        return std::move(rule_);
    }

private:
    Operand join(std::uint32_t operation, const std::vector<Operand>& operands) {
        if (operands.empty()) return constant(operation == BNI_NODE_AND);
        return operands.size() == 1 ? operands[0] : add(operation, operands, 0);
    }

    Operand add(std::uint32_t operation, const std::vector<Operand>& operands, std::int64_t value) {
        rule_.nodes.push_back({operation, static_cast<std::uint32_t>(rule_.operands.size()),
                               static_cast<std::uint32_t>(operands.size()),
                               static_cast<std::uint32_t>(rule_.words.size()), value});
        for (const Operand operand : operands) rule_.operands.push_back(operand.code);
        return {static_cast<std::uint32_t>(2 * (rule_.nodes.size() - 1))};
    }

    Rule rule_;
    std::vector<Operand> inputs_;
};

[[nodiscard]] inline Rule constant_rule(GeneIndex target, bool value) {
    RuleBuilder rule(target);
    return rule.finish(rule.constant(value));
}

/// The target copies one regulator, or its opposite. A gene that copies itself keeps its value.
[[nodiscard]] inline Rule copy_rule(GeneIndex target, GeneIndex regulator, bool activates = true) {
    RuleBuilder rule(target);
    return rule.finish(rule.input(regulator).equals(activates));
}

/// The first regulator is the lowest bit of the index into `outputs`.
[[nodiscard]] inline Rule table_rule(GeneIndex target, std::span<const GeneIndex> regulators,
                                     BitColumn outputs) {
    if (regulators.empty()) return constant_rule(target, bit_at(outputs, 0));
    RuleBuilder rule(target);
    return rule.finish(rule.table(rule.inputs(regulators), outputs));
}

/// One layer of a nested canalysing function: `regulator == when` decides on `output`.
struct Canalyser {
    GeneIndex regulator = 0;
    bool when = true;
    bool output = true;

    bool operator==(const Canalyser& other) const = default;
};

/// The first layer that applies decides; if none does, the output is the opposite of the last
/// layer's. Without layers the gene keeps its value, and declares no regulator but itself.
[[nodiscard]] inline Rule canalysing_rule(GeneIndex target, std::span<const Canalyser> layers) {
    if (layers.empty()) return copy_rule(target, target);
    RuleBuilder rule(target);
    for (const Canalyser& layer : layers) rule.input(layer.regulator);
    const auto literal = [&](const Canalyser& layer) {
        return rule.input(layer.regulator).equals(layer.when == layer.output);
    };
    Operand rest = literal(layers.back());
    for (std::size_t i = layers.size() - 1; i-- > 0;) {
        const std::vector<Operand> pair{literal(layers[i]), rest};
        rest = layers[i].output ? rule.any_of(pair) : rule.all_of(pair);
    }
    return rule.finish(rest);
}

}  // namespace bni
