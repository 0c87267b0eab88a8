// What the tests of the model formats share.
#pragma once

#include <bni/edges.hpp>
#include <map>

#include "models/model_file.hpp"
#include "support/harness.hpp"

namespace bni::model_checks {

inline StoredModel stored(std::vector<std::string> genes, std::vector<Rule> rules) {
    StoredModel result{{std::move(genes), std::move(rules)}};
    complete_model(result.model);
    return result;
}

inline std::vector<std::string> numbered_genes(std::size_t count) {
    std::vector<std::string> genes;
    for (std::size_t i = 0; i < count; ++i) genes.push_back("G" + std::to_string(i));
    return genes;
}

inline Model load(const Path& path) {
    std::vector<std::string> notes;
    return read_model(path, notes).model;
}

struct Parsed : StoredModel {
    std::vector<std::string> notes;
};

/// Reads `text` as the content of a file of that name.
inline Parsed parse(const Path& name, std::string_view text) {
    const test::Scratch scratch;
    Parsed parsed;
    static_cast<StoredModel&>(parsed) = read_model(scratch.write(name, text), parsed.notes);
    return parsed;
}

inline Parsed round_trip(const StoredModel& model, const Path& name) {
    return parse(name, model_text(model, name, {.alternatives = true}));
}

/// The message with which such a file is refused.
inline std::string refusal(const Path& name, std::string_view text) {
    try {
        parse(name, text);
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was accepted";
}

/// Each resolved gene's next value in seeded states that do not depend on the order of the genes.
/// They range from nearly all off to nearly all on, so that wide conjunctions come true too.
inline std::map<std::string, std::vector<Word>> behaviour(const Model& model) {
    constexpr std::size_t words = 20;
    std::map<std::string, GeneIndex> by_name;
    for (GeneIndex gene = 0; gene < model.gene_count(); ++gene) by_name[model.genes[gene]] = gene;
    Random random = test::seeded_random(1);
    BitMatrix states(model.genes.size(), words * word_bits);
    for (const auto& [name, gene] : by_name) {
        for (std::size_t w = 0; w < words; ++w) {
            Word word = random.word();
            for (std::size_t skew = 0; skew < w / 2 % 4; ++skew) word &= random.word();
            states[gene][w] = word ^ broadcast(w % 2 == 0);
        }
    }
    std::map<std::string, std::vector<Word>> outputs;
    for (const Rule* rule : main_rules(model)) {
        if (rule != nullptr) outputs[model.genes[rule->target]] = evaluate_column(*rule, states);
    }
    return outputs;
}

/// "A B +" for each selected edge, sorted.
inline std::vector<std::string> wiring(const Model& model) {
    std::vector<std::string> edges;
    for (const Edge& edge : model.edges) {
        if (!is_selected(edge)) continue;
        edges.push_back(model.genes[edge.regulator] + ' ' + model.genes[edge.target] + ' ' +
                        std::string(sign_text(edge.sign)));
    }
    std::sort(edges.begin(), edges.end());
    return edges;
}

/// The rule of a gene as text, or "none".
inline std::string rule_of(const Model& model, std::string_view gene) {
    for (const Rule* rule : main_rules(model)) {
        if (rule != nullptr && model.genes[rule->target] == gene)
            return rule_text(*rule, model.genes);
    }
    return "none";
}

/// A partial table with up to `count` random rows.
inline Operand random_rows(RuleBuilder& rule, const std::vector<Operand>& inputs, std::size_t count,
                           Operand fallback, Random& random) {
    std::map<std::vector<Word>, bool> distinct;
    for (std::size_t row = 0; row < count; ++row) {
        std::vector<Word> key(words_for(inputs.size()));
        for (std::size_t i = 0; i < inputs.size(); ++i) set_bit(key, i, random.coin());
        distinct[key] = random.coin();
    }
    std::vector<TableRow> rows;
    for (const auto& [key, output] : distinct) rows.push_back({key, output});
    return rule.rows(inputs, rows, fallback);
}

/// A few nodes of any kind over the first `width` genes.
inline Rule random_rule(GeneIndex target, GeneIndex width, Random& random) {
    RuleBuilder rule(target);
    std::vector<Operand> pool{rule.constant(random.coin())};
    for (GeneIndex gene = 0; gene < width; ++gene) pool.push_back(rule.input(gene));
    for (int nodes = 1 + random.below(3); nodes > 0; --nodes) {
        std::vector<Operand> operands{pool.back()};
        std::vector<std::int64_t> weights{2};
        for (int more = random.below(7); more > 0; --more) {
            operands.push_back(pool[random.below(pool.size())].equals(random.coin()));
            weights.push_back(random.below(9) - 4);
        }
        const std::vector<Word> outputs{random.word() & low_bits(1U << operands.size()),
                                        random.word()};
        switch (random.below(6)) {
            case 0: pool.push_back(rule.all_of(operands)); break;
            case 1: pool.push_back(rule.any_of(operands)); break;
            case 2: pool.push_back(rule.parity(operands)); break;
            case 3: pool.push_back(rule.threshold(operands, weights, random.below(7) - 2)); break;
            case 4:
                pool.push_back(rule.table(
                    operands, std::span(outputs).first(words_for(1U << operands.size()))));
                break;
            default: pool.push_back(random_rows(rule, operands, 6, pool[random.below(2)], random));
        }
    }
    return rule.finish(pool.back().equals(random.coin()));
}

/// Every rule reads the first `width` of 60 genes, and the last gene is unresolved.
inline StoredModel random_model(GeneIndex width, std::uint64_t seed) {
    constexpr GeneIndex genes = 60;
    Random random = test::seeded_random(seed);
    std::vector<Rule> rules;
    for (GeneIndex gene = 0; gene + 1 < genes; ++gene)
        rules.push_back(random_rule(gene, width, random));
    return stored(numbered_genes(genes), std::move(rules));
}

/// Names that break careless writers.
inline const std::vector<std::string> awkward_names{
    "HLA-A",   "HLA_A",  "HLA.A", "1-Mar", "CG1234/a", "all",    "TRUE",
    "targets", "0",      "a b",   "β-cat", "#x",       "a,b",    "\"q\" r",
    "back\\",  "<a>&b;", "=1+1",  "and1",  "cell",     "tr_cell"};

/// A ring of activations and repressions through the awkward names.
inline StoredModel awkward_model() {
    std::vector<Rule> rules;
    const auto count = static_cast<GeneIndex>(awkward_names.size());
    for (GeneIndex gene = 0; gene < count; ++gene) {
        rules.push_back(copy_rule(gene, (gene + 1) % count, gene % 2 == 0));
    }
    return stored(awkward_names, std::move(rules));
}

}  // namespace bni::model_checks
