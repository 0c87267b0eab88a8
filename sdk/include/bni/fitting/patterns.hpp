// A target's next values, counted for each pattern of its regulators.
#pragma once

#include <bni/fitting/examples.hpp>

namespace bni::fitting {

struct Pattern {
    std::vector<Word> key;  ///< a bit per regulator, the first one lowest
    Weight off = 0;
    Weight on = 0;
};

/// The patterns that occur. A row in which a regulator is unknown belongs to none.
[[nodiscard]] inline std::vector<Pattern> count_patterns(const Examples& examples, GeneIndex target,
                                                         std::span<const GeneIndex> regulators) {
    const Sides& after = examples.after;
    BitMatrix rows(regulators.size() + 1, examples.rows());
    for (std::size_t w = 0; w < examples.words(); ++w) {
        rows[0][w] = after.on[target][w] | after.off[target][w];
    }
    std::vector<Pattern> patterns;
    std::vector<Word> key(std::max<std::size_t>(1, words_for(regulators.size())));
    const auto split = [&](const auto& self, std::size_t depth) -> void {
        if (depth == regulators.size()) {
            const Weight off = examples.weights.of_both(rows[depth], after.off[target]);
            const Weight on = examples.weights.of_both(rows[depth], after.on[target]);
            if (off + on > 0) patterns.push_back({key, off, on});
            return;
        }
        for (const bool value : {false, true}) {
            const BitColumn side = examples.before(regulators[depth], value);
            Word any = 0;
            for (std::size_t w = 0; w < side.size(); ++w) {
                any |= rows[depth + 1][w] = rows[depth][w] & side[w];
            }
            set_bit(key, depth, value);
            if (any != 0) self(self, depth + 1);
        }
    };
    split(split, 0);
    return patterns;
}

/// Gives each pattern its more frequent value, 0 in a tie, and `fallback(builder)` to the others.
template <class Fallback>
[[nodiscard]] Rule observed_rule(GeneIndex target, std::span<const GeneIndex> regulators,
                                 std::span<const Pattern> patterns, Fallback&& fallback) {
    std::vector<TableRow> rows;
    for (const Pattern& pattern : patterns) rows.push_back({pattern.key, pattern.on > pattern.off});
    RuleBuilder rule(target);
    const std::vector<Operand> inputs = rule.inputs(regulators);
    const Operand otherwise = fallback(rule);
    return rule.finish(rule.rows(inputs, std::move(rows), otherwise));
}

/// The table with the fewest errors. Tied and unseen patterns give 0, or a toss of `coin`.
[[nodiscard]] inline Rule majority_rule(GeneIndex target, std::span<const GeneIndex> regulators,
                                        std::span<const Pattern> patterns, Random* coin = nullptr) {
    if (regulators.size() > BNI_MAX_TABLE_INPUTS) {
        return observed_rule(target, regulators, patterns,
                             [](RuleBuilder& rule) { return rule.constant(false); });
    }
    const std::size_t entries = std::size_t{1} << regulators.size();
    std::vector<Word> table(words_for(entries));
    if (coin != nullptr) {
        for (Word& word : table) word = coin->word() & low_bits(entries);
    }
    for (const Pattern& pattern : patterns) {
        if (pattern.on != pattern.off) set_bit(table, pattern.key[0], pattern.on > pattern.off);
    }
    return table_rule(target, regulators, table);
}

}  // namespace bni::fitting
