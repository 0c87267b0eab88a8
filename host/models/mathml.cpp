#include "models/mathml.hpp"

#include <fmt/core.h>

#include "support/text.hpp"
#include "tables/numbers.hpp"

namespace bni {
namespace {

/// A number or, where there is none, a truth value that counts as 0 or 1.
struct MathValue {
    std::optional<double> number;
    Operand truth = {};
};

/// Nothing if `relation` is no comparison.
std::optional<bool> holds(std::string_view relation, double left, double right) {
    if (relation == "eq") return left == right;
    if (relation == "neq") return left != right;
    if (relation == "lt") return left < right;
    if (relation == "leq") return left <= right;
    if (relation == "gt") return left > right;
    if (relation == "geq") return left >= right;
    return std::nullopt;
}

struct MathReader {
    const MathSymbols& symbols;
    RuleBuilder& rule;
    const ModelSource& source;

    Operand condition(pugi::xml_node element) {
        const MathValue read = value(element);
        return read.number ? rule.constant(*read.number != 0) : read.truth;
    }

    MathValue value(pugi::xml_node element) {
        const std::string_view name = local_name(element.name());
        const std::string_view text = trim(element.child_value());
        if (name == "apply") return {std::nullopt, apply(element)};
        if (name == "true" || name == "false") return {name == "true" ? 1 : 0};
        if (name == "cn") {
            if (const std::optional<double> number = tables::parse_number(text)) return {number};
            fail_at(element, source, fmt::format("'{}' is not a number", text));
        }
        if (name != "ci") fail_at(element, source, fmt::format("<{}> is not supported", name));
        if (const auto gene = symbols.species.find(text); gene != symbols.species.end()) {
            return {std::nullopt, rule.input(gene->second)};
        }
        if (const auto level = symbols.thresholds.find(text); level != symbols.thresholds.end()) {
            return {level->second};
        }
        fail_at(element, source,
                fmt::format("'{}' is neither a species nor an input with a thresholdLevel", text));
    }

    Operand apply(pugi::xml_node element) {
        const std::vector<pugi::xml_node> children = child_elements(element);
        if (children.empty()) fail_at(element, source, "<apply> is empty");
        const std::string_view name = local_name(children[0].name());
        const std::size_t count = children.size() - 1;
        if (count == 2 && holds(name, 0, 0).has_value()) {
            const MathValue left = value(children[1]);
            return compare(name, left, value(children[2]));
        }
        std::vector<Operand> operands;
        for (std::size_t i = 1; i <= count; ++i) operands.push_back(condition(children[i]));
        if (name == "and") return rule.all_of(operands);
        if (name == "or") return rule.any_of(operands);
        if (name == "xor") return rule.parity(operands);
        if (name == "not" && count == 1) return !operands[0];
        if (name == "implies" && count == 2) return rule.any_of({!operands[0], operands[1]});
        fail_at(children[0], source,
                fmt::format("<{}> of {} is not supported", name, counted(count, "operand")));
    }

    /// Lists the cases of the two sides in which the relation holds.
    Operand compare(std::string_view relation, const MathValue& left, const MathValue& right) {
        std::vector<Operand> cases;
        std::size_t possible = 0;
        for (const bool a : {false, true}) {
            for (const bool b : {false, true}) {
                if ((left.number && a) || (right.number && b)) continue;
                ++possible;
                if (holds(relation, left.number.value_or(a), right.number.value_or(b)) != true) {
                    continue;
                }
                std::vector<Operand> both;
                if (!left.number) both.push_back(left.truth.equals(a));
                if (!right.number) both.push_back(right.truth.equals(b));
                cases.push_back(rule.all_of(both));
            }
        }
        return cases.size() == possible ? rule.constant(true) : rule.any_of(cases);
    }
};

}  // namespace

Operand read_math(pugi::xml_node math, const MathSymbols& symbols, RuleBuilder& rule,
                  const ModelSource& source) {
    const std::vector<pugi::xml_node> content = child_elements(math);
    if (content.size() != 1) fail_at(math, source, "<math> must hold one expression");
    return MathReader{symbols, rule, source}.condition(content[0]);
}

}  // namespace bni
