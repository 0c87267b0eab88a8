#include "models/formula.hpp"

namespace bni {

Formula::Formula(std::size_t input_count) : input_count_(input_count), terms_(1) {
    terms_.reserve(2 * input_count + 8);
    for (std::size_t i = 0; i < input_count; ++i) terms_.push_back({Kind::input, i, {}, 1});
}

Operand Formula::all_of(std::vector<Operand> parts) {
    const auto is = [](bool value) {
        return [value](Operand part) { return part.code == constant(value).code; };
    };
    if (std::any_of(parts.begin(), parts.end(), is(false))) return constant(false);
    std::erase_if(parts, is(true));
    if (parts.empty()) return constant(true);
    return parts.size() == 1 ? parts[0] : add(Kind::all, std::move(parts));
}

Operand Formula::any_of(std::vector<Operand> parts) {
    for (Operand& part : parts) part = !part;
    return !all_of(std::move(parts));
}

Operand Formula::at_least(std::vector<Operand> parts, std::size_t count) {
    return add(Kind::at_least, std::move(parts), count);
}

Operand Formula::add(Kind kind, std::vector<Operand> parts, std::size_t value) {
    Term term{kind, value, std::move(parts)};
    for (const Operand part : term.parts) {
        term.literals += (*this)[part].literals;
        term.depth = std::max(term.depth, (*this)[part].depth + 1);
    }
    terms_.push_back(std::move(term));
    return {static_cast<std::uint32_t>(2 * (terms_.size() - 1))};
}

Formula::Kind Formula::kind_of(Operand operand) const {
    const Kind kind = (*this)[operand].kind;
    return kind == Kind::all && operand.negated() ? Kind::any : kind;
}

std::vector<Operand> Formula::flat_parts(Operand operand) const {
    std::vector<Operand> flat;
    std::vector<Operand> pending{operand};
    while (!pending.empty()) {
        const Operand next = pending.back();
        pending.pop_back();
        if (kind_of(next) != kind_of(operand)) {
            flat.push_back(next);
            continue;
        }
        const std::vector<Operand>& parts = (*this)[next].parts;
        for (std::size_t i = parts.size(); i-- > 0;) {
            pending.push_back(parts[i].equals(!next.negated()));
        }
    }
    return flat;
}

std::vector<bool> Formula::used_inputs() const {
    std::vector<bool> used(terms_.size());
    used[root.node()] = true;
    for (std::size_t i = terms_.size(); i-- > 0;) {
        if (!used[i]) continue;
        for (const Operand part : terms_[i].parts) used[part.node()] = true;
    }
    return {used.begin() + 1, used.begin() + 1 + static_cast<std::ptrdiff_t>(input_count_)};
}

namespace {

struct InfixWriter {
    const Formula& formula;
    const Rule& rule;
    std::span<const std::string> names;
    const ConstantWords& constants;
    std::string text = {};

    void write(Operand operand, bool nested) {
        const Formula::Term& term = formula[operand];
        const Formula::Kind kind = formula.kind_of(operand);
        if (kind == Formula::Kind::constant) {
            text += operand.negated() ? constants.zero : constants.one;
        } else if (kind == Formula::Kind::input) {
            if (operand.negated()) text += '!';
            text += names[rule.regulators[term.value]];
        } else if (kind == Formula::Kind::at_least) {
            text += operand.negated() ? "sumlt(" : "sumgt(";
            write_all(term.parts, ", ");
            text += ", " + std::to_string(operand.negated() ? term.value : term.value - 1) + ')';
        } else {
            // Every nested part gets parentheses, so that nobody needs to know the precedence.
            if (nested) text += '(';
            write_all(formula.flat_parts(operand), kind == Formula::Kind::all ? " & " : " | ");
            if (nested) text += ')';
        }
    }

    void write_all(std::span<const Operand> parts, std::string_view separator) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i != 0) text += separator;
            write(parts[i], true);
        }
    }
};

}  // namespace

std::string infix_text(const Formula& formula, const Rule& rule, std::span<const std::string> names,
                       const ConstantWords& constants) {
    InfixWriter writer{formula, rule, names, constants};
    writer.write(formula.root, false);
    return std::move(writer.text);
}

}  // namespace bni
