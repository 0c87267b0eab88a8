// Rules in the terms that other programs know: not, and, or.
#pragma once

#include <bni/rule.hpp>

namespace bni {

/// An expression over a rule's regulators. Terms share their parts, so the size that it will have
/// as text is known long before that much memory is used.
class Formula {
public:
    enum class Kind : std::uint8_t { constant, input, all, any, at_least };

    struct Term {
        Kind kind = Kind::constant;
        std::size_t value = 0;  ///< an input's position, or the count that `at_least` needs
        std::vector<Operand> parts = {};
        double literals = 0;  ///< when written out; it can pass any integer
        std::size_t depth = 0;
    };

    explicit Formula(std::size_t input_count);

    [[nodiscard]] static Operand constant(bool value) { return Operand{0}.equals(value); }
    [[nodiscard]] static Operand input(std::size_t position) {
        return {static_cast<std::uint32_t>(2 * (position + 1))};
    }

    /// These two drop constant parts, so a constant is only ever the root.
    Operand all_of(std::vector<Operand> parts);
    Operand any_of(std::vector<Operand> parts);
    /// The last resort for a threshold that is too long in and and or.
    Operand at_least(std::vector<Operand> parts, std::size_t count);

    [[nodiscard]] const Term& operator[](Operand operand) const { return terms_[operand.node()]; }

    /// The kind of an operand once its negation has moved down to its parts.
    [[nodiscard]] Kind kind_of(Operand operand) const;
    /// The parts of an `all` or `any`, with the negation moved down and nested equals merged.
    [[nodiscard]] std::vector<Operand> flat_parts(Operand operand) const;
    /// For each input, whether the root mentions it.
    [[nodiscard]] std::vector<bool> used_inputs() const;

    Operand root;

private:
    Operand add(Kind kind, std::vector<Operand> parts, std::size_t value = 0);

    std::size_t input_count_;
    std::vector<Term> terms_;
};

/// How a format spells the constants.
struct ConstantWords {
    std::string_view zero = "0";
    std::string_view one = "1";
};

/// "A & (!B | C)". The inputs are `rule.regulators`, and `names` has a name per gene.
[[nodiscard]] std::string infix_text(const Formula& formula, const Rule& rule,
                                     std::span<const std::string> names,
                                     const ConstantWords& constants = {});

}  // namespace bni
