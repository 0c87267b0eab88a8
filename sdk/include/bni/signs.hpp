// The sign with which each regulator acts in a rule.
#pragma once

#include <bni/evaluate.hpp>

namespace bni {

[[nodiscard]] constexpr Sign sign_of_effects(bool raises, bool lowers) {
    if (raises) return lowers ? BNI_SIGN_DUAL : BNI_SIGN_POSITIVE;
    return lowers ? BNI_SIGN_NEGATIVE : BNI_SIGN_UNKNOWN;
}

/// The sign of an edge that is reported twice: opposite signs make it dual.
[[nodiscard]] constexpr Sign merge_signs(Sign a, Sign b) {
    if (a == BNI_SIGN_UNKNOWN) return b;
    return b == BNI_SIGN_UNKNOWN || a == b ? a : BNI_SIGN_DUAL;
}

[[nodiscard]] constexpr Sign opposite(Sign sign) { return sign == BNI_SIGN_DUAL ? sign : -sign; }

/// How one input acts in a complete table. Unknown means that it never matters.
[[nodiscard]] inline Sign sign_in_table(BitColumn table, std::size_t input) {
    const std::size_t distance = std::size_t{1} << input;
    Word raises = 0;
    Word lowers = 0;
    for (std::size_t w = 0; w < table.size(); ++w) {
        const Word input_off = ~pattern_word(input, w);
        if (input_off == 0) continue;
        const Word on =
            distance < word_bits ? table[w] >> distance : table[w + distance / word_bits];
        raises |= input_off & ~table[w] & on;
        lowers |= input_off & table[w] & ~on;
    }
    return sign_of_effects(raises != 0, lowers != 0);
}

/// Signs from the negations on each path to the root. A regulator that appears both ways is dual,
/// even if its occurrences cancel.
[[nodiscard]] inline std::vector<Sign> signs_from_form(const Rule& rule) {
    std::vector<Sign> signs(rule.regulators.size(), BNI_SIGN_UNKNOWN);
    std::vector<Sign> of_node(rule.nodes.size(), BNI_SIGN_UNKNOWN);
    of_node.back() = BNI_SIGN_POSITIVE;
    for (std::size_t i = rule.nodes.size(); i-- > 0;) {
        const Node& node = rule.nodes[i];
        if (of_node[i] == BNI_SIGN_UNKNOWN) continue;
        if (node.operation == BNI_NODE_INPUT) {
            Sign& sign = signs[static_cast<std::size_t>(node.value)];
            sign = merge_signs(sign, of_node[i]);
        }
        const auto operands = rule.operands_of(node);
        for (std::size_t k = 0; k < operands.size(); ++k) {
            const Operand operand{operands[k]};
            Sign sign = operand.negated() ? opposite(of_node[i]) : of_node[i];
            if (node.operation == BNI_NODE_THRESHOLD) {
                if (static_cast<std::int64_t>(rule.words_of(node)[k]) < 0) sign = opposite(sign);
            } else if (node.operation != BNI_NODE_AND && node.operation != BNI_NODE_OR) {
                sign = BNI_SIGN_DUAL;
            }
            of_node[operand.node()] = merge_signs(of_node[operand.node()], sign);
        }
    }
    return signs;
}

/// Exact up to 16 regulators; read from the rule's form beyond that.
[[nodiscard]] inline std::vector<Sign> derive_signs(const Rule& rule) {
    if (rule.regulators.size() > BNI_MAX_TABLE_INPUTS) return signs_from_form(rule);
    const std::vector<Word> table = truth_table(rule);
    std::vector<Sign> signs(rule.regulators.size());
    for (std::size_t input = 0; input < signs.size(); ++input) {
        signs[input] = sign_in_table(table, input);
    }
    return signs;
}

}  // namespace bni
