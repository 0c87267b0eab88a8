// Transitions of known networks, and plain counts to check the rule-fitting methods against.
#pragma once

#include <array>
#include <bni/error.hpp>
#include <bni/evaluate.hpp>
#include <bni/transitions.hpp>
#include <functional>
#include <map>

#include "support/harness.hpp"

namespace bni::test {

using GeneList = std::vector<GeneIndex>;
using NextValue = std::function<bool(const std::vector<bool>& state)>;

/// Single steps from random states. Gene i follows `rules[i]`; further genes are noise.
inline Data single_steps(std::size_t genes, std::size_t count, const std::vector<NextValue>& rules,
                         Random& random, double gaps = 0) {
    const auto letter = [&](bool value) { return random.chance(gaps) ? '?' : "01"[value ? 1 : 0]; };
    std::vector<std::vector<std::string>> series(count, {"", ""});
    for (std::vector<std::string>& step : series) {
        std::vector<bool> state;
        while (state.size() < genes) state.push_back(random.coin());
        for (std::size_t gene = 0; gene < genes; ++gene) {
            step[0] += letter(state[gene]);
            step[1] += letter(gene < rules.size() ? rules[gene](state) : random.coin());
        }
    }
    return binary_series(series);
}

/// Table 1 of the review (Pušnik et al. 2022): genes A, B, C and D.
inline Data review_example() {
    return binary_series(
        {{"0100", "0111", "1011", "0110", "0000", "0101", "1110", "1101", "0100"}});
}

inline GeneList sorted_regulators(const Rule& rule) {
    GeneList genes = rule.regulators;
    std::ranges::sort(genes);
    return genes;
}

inline std::size_t wrong_steps(const Rule& rule, const Data& data) {
    const Transitions steps(data);
    const std::vector<Word> predicted = evaluate_column(rule, steps.before);
    std::size_t wrong = 0;
    for (std::size_t w = 0; w < predicted.size(); ++w) {
        wrong +=
            count_ones((predicted[w] ^ steps.after[rule.target][w]) & steps.usable[rule.target][w]);
    }
    return wrong;
}

/// The best table's error, row by row. A row with a gap gets the target's more frequent value.
inline double plain_table_error(const Transitions& steps, GeneIndex target, const GeneList& set) {
    std::map<std::string, std::array<double, 2>> cells;
    std::array<double, 2> all{};
    std::array<double, 2> skipped{};
    for (std::size_t row = 0; row < steps.count(); ++row) {
        if (!bit_at(steps.usable[target], row)) continue;
        std::string key;
        for (const GeneIndex gene : set) {
            if (bit_at(steps.before_known[gene], row))
                key += bit_at(steps.before[gene], row) ? '1' : '0';
        }
        const std::size_t value = bit_at(steps.after[target], row) ? 1 : 0;
        const double weight = steps.weights.empty() ? 1 : steps.weights[row];
        all[value] += weight;
        (key.size() == set.size() ? cells[key] : skipped)[value] += weight;
    }
    double error = skipped[all[1] > all[0] ? 0 : 1];
    for (const auto& [key, cell] : cells) error += std::min(cell[0], cell[1]);
    return error;
}

/// A prior with one edge.
inline Model prior_edge(const Data& data, GeneIndex regulator, GeneIndex target,
                        std::uint32_t flag) {
    return {.genes = data.genes, .edges = {{regulator, target, 1, BNI_SIGN_UNKNOWN, flag}}};
}

}  // namespace bni::test
