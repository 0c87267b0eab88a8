#include <bni/plugin.hpp>

#include "boolean/boolean_evidence.hpp"
#include "boolean/boolean_rules.hpp"
#include "sampler.hpp"
#include "screening.hpp"
#include "selection.hpp"
#include "series/series_evidence.hpp"
#include "series/series_rules.hpp"
#include "steady/correlation_evidence.hpp"
#include "steady/perturbation_evidence.hpp"
#include "two_levels.hpp"

namespace bni::bayes {
namespace {

constexpr auto chain_count =
    count_parameter("chains", 4, {1, 256}, "Markov chains, which run in parallel");
constexpr auto sweep_count = count_parameter(
    "sweeps", 0, {0, 1e6}, "Sweeps over all genes per chain; 0 picks a number that suits the data");
constexpr auto min_probability = real_parameter(
    "min_probability", 0, {0, 1},
    "Select the edges at least this probable; 0 selects those with the best expected MCC");

double cutoff_for(const Call& call, const Posterior& posterior, const Knowledge& knowledge) {
    if (call.get(min_probability) > 0) return call.get(min_probability);
    std::vector<float> probabilities;
    for (const auto& edges : posterior.edges) {
        for (const Posterior::Edge& edge : edges) probabilities.push_back(edge.probability);
    }
    const auto regulators = static_cast<double>(knowledge.constraints().regulators().size());
    return best_cutoff(std::move(probabilities), regulators * (knowledge.gene_count() - 1));
}

/// No evidence bears on a gene that never changes, so its edges only echo the hub prior.
void drop_edges_without_evidence(const Data& data, const Knowledge& knowledge,
                                 Posterior& posterior) {
    for (Gene target = 0; target < data.gene_count(); ++target) {
        if (varies(data.levels(target))) continue;
        std::erase_if(posterior.edges[target], [&](const Posterior::Edge& edge) {
            return !holds(knowledge.constraints().required(target), edge.regulator);
        });
    }
}

void note_limits(const Call& call, const Terms& terms, const Knowledge& knowledge,
                 const Wiring& wiring) {
    std::size_t found = 0;
    std::size_t undirected = 0;
    for (Gene target = 0; target < wiring.size(); ++target) {
        for (const Parent& parent : wiring[target]) {
            if (holds(knowledge.constraints().required(target), parent.gene)) continue;
            ++found;
            if (!is_directed(terms, parent.gene)) ++undirected;
        }
    }
    constexpr std::size_t few_genes_per_edge = 5;
    if (found * few_genes_per_edge <= wiring.size()) {
        call.note("The data support few edges: " + std::to_string(found) + " for " +
                  std::to_string(wiring.size()) +
                  " genes. More series or more perturbations would help.");
    }
    if (undirected > 0) {
        call.note("Direction is weakly determined for " + std::to_string(undirected) + " of the " +
                  std::to_string(found) +
                  " edges: no time series or perturbation tells their regulator from "
                  "their target. Their probabilities are halved.");
    }
    if (needs_screening(knowledge)) {
        call.note(
            "With this many regulators, only the most promising ones of each gene are scored.");
    }
}

void infer(Call& call) {
    Terms terms;
    const bool two_levels = has_two_level_series(call.data());
    terms.push_back(two_levels ? boolean_series_evidence(call) : series_evidence(call));
    const bool has_continuous_series = !two_levels && terms.back() != nullptr;
    terms.push_back(perturbation_evidence(call));
    terms.push_back(correlation_evidence(call));
    terms.push_back(boolean_steady_evidence(call));
    std::erase(terms, nullptr);

    Knowledge knowledge(call.inputs(), joint_traits(terms).max_parents);
    Posterior posterior =
        sample_posterior(call, terms, knowledge, {call.get(chain_count), call.get(sweep_count)});
    drop_edges_without_evidence(call.data(), knowledge, posterior);
    const Wiring wiring =
        select_wiring(call, terms, knowledge, posterior, cutoff_for(call, posterior, knowledge));
    const std::vector<Rule> rules =
        has_continuous_series ? fit_series_rules(call, wiring, knowledge.constraints())
                              : fit_boolean_rules(call, wiring, posterior, knowledge.constraints());

    call.parallel_for(knowledge.gene_count(), [&](Gene target) {
        call.add_rule(rules[target]);
        call.add_edges(rank_edges(terms, knowledge, posterior, wiring[target], rules[target]));
    });
    for (const auto& term : terms) term->report(call);
    if (knowledge.trust()) call.add_number("prior_trust", *knowledge.trust());
    note_limits(call, terms, knowledge, wiring);
}

}  // namespace

BNI_PLUGIN(.id = "bayes",
           .summary =
               "Edge probabilities and rules from all the evidence in the data, under a hub prior",
           .needs = BNI_NEEDS_BINARY, .uses = BNI_NEEDS_PRIOR,
           .yields = BNI_YIELDS_RULES | BNI_YIELDS_EDGE_SCORES,
           .parameters = {chain_count, sweep_count, min_probability}, .run = infer)

}  // namespace bni::bayes
