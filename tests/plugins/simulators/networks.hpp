// Random models, and their attractors in a form that compares as a whole.
#pragma once

#include <map>
#include <numeric>
#include <set>

#include "support/harness.hpp"

namespace bni::test {

inline std::vector<GeneIndex> random_genes(Random& random, std::size_t genes, std::size_t count) {
    std::vector<GeneIndex> chosen(genes);
    std::iota(chosen.begin(), chosen.end(), 0);
    random.shuffle(chosen);
    chosen.resize(std::min(count, genes));
    return chosen;
}

/// A rule of any of the kinds that the interface has.
inline Rule random_rule(Random& random, GeneIndex target, std::size_t genes) {
    RuleBuilder rule(target);
    std::vector<Operand> operands;
    std::vector<std::int64_t> weights;
    for (const GeneIndex gene : random_genes(random, genes, 1 + random.below(3U))) {
        operands.push_back(rule.input(gene).equals(random.coin()));
        weights.push_back(random.below(11) - 5);
    }
    const std::size_t patterns = std::size_t{1} << operands.size();
    const Word outputs = random.word() & low_bits(patterns);
    switch (random.below(6)) {
        case 0: return rule.finish(rule.all_of(operands));
        case 1: return rule.finish(rule.any_of(operands));
        case 2: return rule.finish(rule.parity(operands));
        case 3: return rule.finish(rule.threshold(operands, weights, random.below(5) - 2));
        case 4: return rule.finish(rule.table(operands, {&outputs, 1}));
        default:
            return rule.finish(rule.rows(
                operands, {{{0}, random.coin()}, {{patterns - 1}, random.coin()}}, operands[0]));
    }
}

inline Model named_model(std::size_t genes, std::vector<Rule> rules) {
    Model model{{}, std::move(rules)};
    for (std::size_t gene = 0; gene < genes; ++gene)
        model.genes.push_back("G" + std::to_string(gene));
    return model;
}

/// With `alternatives`, about a third of the genes have two rules.
inline Model random_network(Random& random, std::size_t genes, bool alternatives = false) {
    std::vector<Rule> rules;
    for (GeneIndex gene = 0; gene < genes; ++gene) {
        rules.push_back(random_rule(random, gene, genes));
        if (alternatives && random.below(3) == 0) rules.push_back(random_rule(random, gene, genes));
    }
    return named_model(genes, std::move(rules));
}

inline Result find_attractors(const std::string& plugin, const Model& model,
                              const std::vector<Perturbation>& clamps = {},
                              RunOptions options = {}) {
    Data design{.genes = model.genes};
    design.add_steady_state(clamps);
    return run_plugin(plugin, {.data = &design, .model = &model, .wanted = BNI_YIELDS_ATTRACTORS},
                      options);
}

using StateSet = std::set<std::string>;

/// Each attractor's states, with its basin.
inline std::map<StateSet, double> basins_of(const Result& found, std::size_t genes) {
    std::map<StateSet, double> basins;
    for (const Attractor& attractor : found.attractors) {
        StateSet states;
        for (std::size_t w = 0; w < attractor.states.size(); w += words_for(genes)) {
            states.insert(bit_string(std::span(attractor.states).subspan(w), genes));
        }
        EXPECT_TRUE(basins.emplace(states, attractor.basin).second)
            << "an attractor is listed twice";
    }
    return basins;
}

inline std::set<StateSet> keys_of(const std::map<StateSet, double>& basins) {
    std::set<StateSet> keys;
    for (const auto& [states, basin] : basins) keys.insert(states);
    return keys;
}

inline std::set<StateSet> state_sets(const Result& found, std::size_t genes) {
    return keys_of(basins_of(found, genes));
}

}  // namespace bni::test
