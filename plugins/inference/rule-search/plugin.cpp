// Nested canalysing rules for a given structure: the rule search of Trinh and Kwon (2021).
#include <bni/canalysing/evolution.hpp>
#include <bni/canalysing/mutation.hpp>
#include <bni/canalysing/one_step.hpp>
#include <bni/plugin.hpp>

namespace bni::rule_search {
namespace {

using namespace canalysing;

constexpr auto keep_signs =
    boolean_parameter("keep_signs", true, "Keep the sign of an edge that comes with one");
constexpr auto self_input = boolean_parameter(
    "self_input", true, "A gene whose inputs do worse than a constant may also read its own value");
constexpr auto effort = parameter::effort(0.5);

/// Each gene's inputs. Those without a given sign start as activators.
std::vector<Layers> given_inputs(const Call& call, const Candidates& candidates) {
    std::vector<Edge> edges = required_edges(call.inputs());
    std::ranges::copy(structure_of(call.model()), std::back_inserter(edges));
    const bool keep = call.get(keep_signs);
    std::vector<Layers> rules(call.data().gene_count());
    for (const Edge& edge : edges) {
        Layers& layers = rules[edge.target];
        if (!candidates.allows(edge.regulator, edge.target)) continue;
        if (layer_of(layers, edge.regulator) != nullptr) continue;
        const bool negative = keep && edge.sign == BNI_SIGN_NEGATIVE;
        const bool fixed = negative || (keep && edge.sign == BNI_SIGN_POSITIVE);
        layers.push_back(signed_layer(edge.regulator, !negative, true, fixed));
    }
    for (Layers& layers : rules) std::ranges::stable_sort(layers, std::greater{}, &Layer::fixed);
    return rules;
}

/// Networks that differ in their rules alone. They answer for the attractor of each steady state
/// and for each step of a time series.
class FixedStructure {
public:
    using Member = Individual;

    explicit FixedStructure(const Call& call)
        : call_(call), batches_(steady_batches(call.data())), steps_(call.data()) {}

    [[nodiscard]] double values() const {
        return static_cast<double>(known_values(batches_) + count_ones(steps_.usable.words));
    }

    [[nodiscard]] Individual founder(std::span<const Layers> rules) const {
        Individual individual{Network(rules)};
        score(all_genes(individual.network), individual);
        return individual;
    }

    [[nodiscard]] static bool can_mutate(const Network& network, GeneIndex gene) {
        return !network.rule(gene).empty();
    }

    [[nodiscard]] static bool mutate(Layers& layers, GeneIndex /*gene*/, Random& random) {
        return mutate_rule(layers, Mutation{random.below(mutations_of_rules)}, random);
    }

    [[nodiscard]] std::optional<Individual> child(Individual individual, GeneIndex gene,
                                                  const Layers& layers) const {
        individual.network.set_rule(gene, layers);
        score(individual.network.downstream_of(gene), individual);
        return individual;
    }

private:
    void score(std::span<const GeneIndex> genes, Individual& individual) const {
        score_genes(call_, batches_, genes, individual);
        if (steps_.count() == 0) return;
        for (const GeneIndex gene : genes) {
            const auto layers = individual.network.rule(gene);
            individual.errors[gene] +=
                one_error * static_cast<Errors>(step_errors(steps_, gene, layers));
            individual.work += layers.size() * words_for(steps_.count());
        }
    }

    const Call& call_;
    std::vector<Batch> batches_;
    Transitions steps_;
};

/// A regulator may move a gene that stays on one side of its threshold. No rule on such inputs
/// gives the gene's usual value, and the mistake would spread to all genes downstream.
Layers with_self_if_needed(const Transitions& steps, GeneIndex gene, const Layers& layers) {
    if (layers.empty() || layer_of(layers, gene) != nullptr) return layers;
    const std::vector<Word> rows = complete_steps(steps, gene, layers);
    std::size_t ones = 0;
    for (std::size_t w = 0; w < rows.size(); ++w)
        ones += count_ones(rows[w] & steps.after[gene][w]);
    const std::size_t errors = step_errors(steps, gene, layers);
    if (errors <= std::min(ones, count_ones(rows) - ones)) return layers;
    Layers wider{signed_layer(gene, true, true, true)};
    wider.insert(wider.end(), layers.begin(), layers.end());
    wider = LayerFit(steps, gene, wider, Signs::keep_fixed).layers();
    return step_errors(steps, gene, wider) < errors ? wider : layers;
}

void fit_one_step(const Call& call, const Candidates& candidates, std::vector<Layers>& rules) {
    const Transitions transitions(call.data(), all_steps(call.data()));
    call.for_each(call.data().gene_count(), [&](GeneIndex gene) {
        rules[gene] = LayerFit(transitions, gene, rules[gene], Signs::keep_fixed).layers();
        if (call.get(self_input) && candidates.allows(gene, gene)) {
            rules[gene] = with_self_if_needed(transitions, gene, rules[gene]);
        }
    });
}

void run(Call& call) {
    const Candidates candidates(call.inputs());
    std::vector<Layers> rules = given_inputs(call, candidates);
    const bool fitted = call.get(parameter::start) == "fitted";
    if (fitted) fit_one_step(call, candidates, rules);
    // Without attractors to match, genes do not interact and the one-step fit is the answer.
    if (fitted && std::ranges::none_of(call.data().series, is_steady)) {
        add_rules(call, Network(rules), candidates);
        return;
    }
    const FixedStructure species(call);
    std::vector<Individual> founders(fitted ? 1 : call.get(parameter::population));
    call.for_each(founders.size(), [&](std::size_t index) {
        std::vector<Layers> own = rules;
        Random random = call.random(index);
        if (!fitted) {
            for (Layers& layers : own) draw_rule(layers, random);
        }
        founders[index] = species.founder(own);
    });
    const Objective objective{.values = species.values(), .effort = call.get(effort)};
    Evolution evolution(call, species, objective, std::move(founders));
    add_rules(call, evolution.run().network, candidates);
}

}  // namespace

BNI_PLUGIN(.id = "rule-search",
           .summary = "Fits nested canalysing rules to a given structure or ranking of edges",
           .citation = "Trinh and Kwon (2021), Bioinformatics 37(Suppl 1):i383-i391",
           .needs = BNI_NEEDS_BINARY | BNI_NEEDS_STRUCTURE,
           .uses = BNI_NEEDS_PRIOR | BNI_NEEDS_STRUCTURE, .yields = BNI_YIELDS_RULES,
           .parameters = parameter::with_search({keep_signs, self_input, effort}),
           .presets = {{"paper", "The search as Trinh and Kwon describe it",
                        "keep_signs=false start=random parents=roulette population=200 elites=2 "
                        "patience=200 settle_after=100 generations=1000000 effort=0"}},
           .run = run)

}  // namespace bni::rule_search
