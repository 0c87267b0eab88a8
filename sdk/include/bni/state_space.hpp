// The states that a model can take under its clamps, and the circuit that moves between them.
#pragma once

#include <bni/circuit.hpp>
#include <bni/dynamics.hpp>
#include <map>

namespace bni {

/// A bit per gene.
using State = std::vector<Word>;

struct StateHash {
    std::size_t operator()(const State& state) const {
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(state.data()), state.size() * sizeof(Word)});
    }
};

/// The state in one lane of `genes`, which has a word per gene.
[[nodiscard]] inline State lane_state(std::span<const Word> genes, std::size_t lane) {
    State state(words_for(genes.size()));
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        state[gene / word_bits] |= ((genes[gene] >> lane) & 1U) << (gene % word_bits);
    }
    return state;
}

/// For each gene, the value at which it is held, if any.
using Clamps = std::vector<std::optional<bool>>;

/// The perturbations of a design's first series. Without a design no gene is held.
[[nodiscard]] inline Clamps design_clamps(const Data* design, std::size_t gene_count) {
    Clamps clamps(gene_count);
    if (design == nullptr || design->series.empty()) return clamps;
    const Series& series = design->series.front();
    for (const Perturbation& applied : design->perturbations_of(series)) {
        clamps[applied.gene] = clamp_value(*design, applied, series.first_sample);
    }
    return clamps;
}

struct RuleChoice {
    const Rule* rule = nullptr;  ///< null gives 0
    double probability = 1;
};

/// For each gene, the rules that may update it.
using RuleChoices = std::vector<std::vector<RuleChoice>>;

[[nodiscard]] inline RuleChoices main_rule_choices(const Model& model) {
    RuleChoices choices;
    for (const Rule* rule : main_rules(model)) choices.push_back({{rule, 1}});
    return choices;
}

/// All alternatives of all members, each with its share of its member's weight.
[[nodiscard]] inline RuleChoices every_rule_choices(const Model& model) {
    std::vector<double> members = model.member_weights;
    if (members.empty()) members.push_back(1);
    double all_members = 0;
    for (const double weight : members) all_members += weight;
    std::map<std::pair<std::uint32_t, GeneIndex>, double> totals;
    for (const Rule& rule : model.rules) totals[{rule.member, rule.target}] += rule.weight;

    RuleChoices choices(model.genes.size());
    for (const Rule& rule : model.rules) {
        const double share = members.at(rule.member) / all_members * rule.weight /
                             totals[{rule.member, rule.target}];
        if (share > 0) choices[rule.target].push_back({&rule, share});
    }
    constexpr double rounding = 1e-9;
    for (auto& of_gene : choices) {
        double unresolved = 1;
        for (const RuleChoice& choice : of_gene) unresolved -= choice.probability;
        if (unresolved > rounding) of_gene.push_back({nullptr, unresolved});
    }
    return choices;
}

/// For each gene, the genes whose rules read it.
[[nodiscard]] inline std::vector<std::vector<GeneIndex>> targets_of(const RuleChoices& choices) {
    std::vector<std::vector<GeneIndex>> targets(choices.size());
    for (const auto& of_gene : choices) {
        for (const RuleChoice& choice : of_gene) {
            if (choice.rule == nullptr) continue;
            for (const GeneIndex regulator : choice.rule->regulators) {
                std::vector<GeneIndex>& known = targets[regulator];
                const GeneIndex target = choice.rule->target;
                if (known.empty() || known.back() != target) known.push_back(target);
            }
        }
    }
    return targets;
}

/// A gene's next value. The two wires are the same where it has one rule.
struct NextValue {
    Wire surely = true_wire;     ///< on under all of its rules
    Wire possibly = false_wire;  ///< on under at least one

    NextValue(CircuitBuilder& builder, std::span<const RuleChoice> choices,
              std::span<const Wire> genes) {
        for (const RuleChoice& choice : choices) {
            const Wire value =
                choice.rule == nullptr ? false_wire : builder.add_rule(*choice.rule, genes);
            surely = builder.both(surely, value);
            possibly = builder.either(possibly, value);
        }
    }
};

/// Also holds the genes that the clamps and constant rules force. That keeps every attractor, but
/// not the ways into them, so it does not suit a search for basins.
[[nodiscard]] inline Clamps with_forced_genes(const RuleChoices& choices, Clamps clamps) {
    const auto targets = targets_of(choices);
    std::vector<Wire> wires;
    std::vector<GeneIndex> pending;
    for (GeneIndex gene = 0; gene < clamps.size(); ++gene) {
        const std::optional<bool> clamp = clamps[gene];
        wires.push_back(clamp ? static_cast<Wire>(*clamp) : input_wire(gene));
        pending.push_back(gene);
    }
    CircuitBuilder builder(clamps.size());
    while (!pending.empty()) {
        const GeneIndex gene = pending.back();
        pending.pop_back();
        if (clamps[gene]) continue;
        const NextValue next(builder, choices[gene], wires);
        if (next.surely != true_wire && next.possibly != false_wire) continue;
        wires[gene] = next.surely;
        clamps[gene] = next.surely == true_wire;
        pending.insert(pending.end(), targets[gene].begin(), targets[gene].end());
    }
    return clamps;
}

/// Its states cover the free genes alone, which are the inputs of the circuit.
struct StateSpace {
    std::vector<GeneIndex> free;
    State held;  ///< over all genes; 0 for a free one
    Circuit circuit;
    std::vector<NextValue> next;  ///< per free gene

    StateSpace(const RuleChoices& choices, const Clamps& clamps) : held(words_for(clamps.size())) {
        std::vector<Wire> wires;
        for (GeneIndex gene = 0; gene < clamps.size(); ++gene) {
            const std::optional<bool> clamp = clamps[gene];
            wires.push_back(clamp ? static_cast<Wire>(*clamp) : input_wire(free.size()));
            if (!clamp) free.push_back(gene);
            set_bit(held, gene, clamp.value_or(false));
        }
        CircuitBuilder builder(free.size());
        for (const GeneIndex gene : free) next.emplace_back(builder, choices[gene], wires);
        circuit = builder.finish();
    }

    [[nodiscard]] std::size_t size() const { return free.size(); }

    /// The state over all genes of the model.
    [[nodiscard]] State with_held_genes(BitColumn state) const {
        State whole = held;
        for (std::size_t i = 0; i < free.size(); ++i) set_bit(whole, free[i], bit_at(state, i));
        return whole;
    }

    /// The next values of one state's genes, as NextValue has them.
    void evaluate(Signals<Word>& signals, BitColumn state, std::span<Word> surely,
                  std::span<Word> possibly) const {
        for (std::size_t i = 0; i < free.size(); ++i) {
            signals.set_input(i, broadcast(bit_at(state, i)));
        }
        signals.propagate();
        for (std::size_t i = 0; i < free.size(); ++i) {
            set_bit(surely, i, signals[next[i].surely] != 0);
            set_bit(possibly, i, signals[next[i].possibly] != 0);
        }
    }
};

}  // namespace bni
