#include "models/rule_formula.hpp"

#include <fmt/core.h>
#include <bni/evaluate.hpp>

#include "models/minimise.hpp"
#include "models/model_file.hpp"
#include "models/threshold_formula.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

struct FormulaBudget {
    std::size_t tabulated_inputs;
    std::size_t threshold_literals;
    double literals;
};

constexpr FormulaBudget file_budget{12, 100'000, 2'000'000};
constexpr FormulaBudget reading_budget{8, 40, 200};

/// Halving keeps it to the square of the number of operands.
Operand parity_formula(Formula& formula, std::span<const Operand> operands) {
    if (operands.size() <= 1) return operands.empty() ? Formula::constant(false) : operands[0];
    const Operand left = parity_formula(formula, operands.first(operands.size() / 2));
    const Operand right = parity_formula(formula, operands.subspan(operands.size() / 2));
    return formula.any_of({formula.all_of({left, !right}), formula.all_of({!left, right})});
}

/// Lists the rows that differ from the fallback, so the size follows the rows and not the width.
Operand rows_formula(Formula& formula, std::span<const Operand> operands, BitColumn words,
                     std::size_t row_count) {
    const Operand fallback = operands.back();
    const std::span<const Operand> inputs = operands.first(operands.size() - 1);
    const std::size_t width = words_for(inputs.size());
    const auto any_row = [&](bool output) {
        std::vector<Cube> cubes;
        if (fallback.code == Formula::constant(output).code) return Formula::constant(false);
        for (std::size_t row = 0; row < row_count; ++row) {
            if (bit_at(words.subspan(row_count * width), row) != output) continue;
            Cube& cube = cubes.emplace_back();
            for (std::uint32_t i = 0; i < inputs.size(); ++i) {
                cube.push_back(2 * i + (bit_at(words.subspan(row * width), i) ? 0 : 1));
            }
        }
        return factor_cubes(formula, inputs, std::move(cubes));
    };
    return formula.any_of({any_row(true), formula.all_of({fallback, !any_row(false)})});
}

std::optional<Operand> node_formula(Formula& formula, const Rule& rule, const Node& node,
                                    std::vector<Operand> operands, const FormulaBudget& budget) {
    const auto value = static_cast<std::size_t>(node.value);
    switch (node.operation) {
        case BNI_NODE_INPUT: return Formula::input(value);
        case BNI_NODE_AND: return formula.all_of(std::move(operands));
        case BNI_NODE_OR: return formula.any_of(std::move(operands));
        case BNI_NODE_XOR: return parity_formula(formula, operands);
        case BNI_NODE_THRESHOLD:
            return threshold_formula(formula, operands, rule.words_of(node), node.value,
                                     budget.threshold_literals);
        case BNI_NODE_TABLE: return minimise_table(formula, operands, rule.words_of(node));
        case BNI_NODE_ROWS: return rows_formula(formula, operands, rule.words_of(node), value);
        default: return Formula::constant(value != 0);
    }
}

/// The rule node by node.
std::optional<Operand> own_form(Formula& formula, const Rule& rule, const FormulaBudget& budget) {
    std::vector<Operand> of_node;
    for (const Node& node : rule.nodes) {
        std::vector<Operand> operands;
        for (const std::uint32_t code : rule.operands_of(node)) {
            const Operand operand{code};
            operands.push_back(of_node[operand.node()].equals(!operand.negated()));
        }
        const auto made = node_formula(formula, rule, node, std::move(operands), budget);
        if (!made) return std::nullopt;
        of_node.push_back(*made);
    }
    return of_node.back();
}

bool is_table_node(const Node& node) {
    return node.operation == BNI_NODE_TABLE || node.operation == BNI_NODE_ROWS;
}

std::optional<Formula> formula_within(const Rule& rule, const FormulaBudget& budget) {
    const std::size_t width = rule.regulators.size();
    const bool narrow = width <= budget.tabulated_inputs;
    Formula formula(width);
    std::optional<Operand> best;
    if (!narrow || !is_table_node(rule.nodes.back())) best = own_form(formula, rule, budget);
    if (narrow) {
        std::vector<Operand> inputs;
        for (std::size_t i = 0; i < width; ++i) inputs.push_back(Formula::input(i));
        const Operand minimal = minimise_table(formula, inputs, truth_table(rule));
        if (!best || formula[minimal].literals < formula[*best].literals) best = minimal;
    }
    // A level of parentheses that was read can be a few levels here.
    constexpr std::size_t deepest = 8 * limits::nesting;
    if (!best || formula[*best].literals > budget.literals || formula[*best].depth > deepest) {
        return std::nullopt;
    }
    formula.root = *best;
    return formula;
}

bool has_threshold(const Formula& formula, Operand operand) {
    const Formula::Term& term = formula[operand];
    return term.kind == Formula::Kind::at_least ||
           std::any_of(term.parts.begin(), term.parts.end(),
                       [&](Operand part) { return has_threshold(formula, part); });
}

}  // namespace

Formula exported_formula(const Rule& rule, std::span<const std::string> genes,
                         Thresholds thresholds) {
    std::optional<Formula> formula = formula_within(rule, file_budget);
    if (!formula || (thresholds == Thresholds::expand && has_threshold(*formula, formula->root))) {
        throw InputError(fmt::format(
            "the rule of {}, which has {}, is too long to write with and, or and not; a .json file "
            "holds any rule",
            genes[rule.target], counted(rule.regulators.size(), "regulator")));
    }
    return std::move(*formula);
}

std::string rule_text(const Rule& rule, std::span<const std::string> genes) {
    // Studies store thousands of wide tables, and nobody could read their formulas.
    const auto is_bulky = [](const Node& node) {
        constexpr std::int64_t most_rows = 12;
        return is_table_node(node) && node.operand_count > reading_budget.tabulated_inputs + 1 &&
               (node.operation == BNI_NODE_TABLE || node.value > most_rows);
    };
    if (std::none_of(rule.nodes.begin(), rule.nodes.end(), is_bulky)) {
        if (const auto formula = formula_within(rule, reading_budget)) {
            return infix_text(*formula, rule, genes);
        }
    }
    std::vector<std::string> names;
    for (const GeneIndex regulator : rule.regulators) names.push_back(genes[regulator]);
    return (is_table_node(rule.nodes.back()) ? "a table over " : "a long rule of ") +
           join(names, ", ");
}

}  // namespace bni
