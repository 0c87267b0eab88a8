#include "selection.hpp"

#include <numeric>

#include "sampler.hpp"

namespace bni::bayes {
namespace {

/// The effect of a candidate beside the strongest of the target's other parents. The prior's sign
/// counts as much as one standard error, and settles the sign of a required edge.
double effect_of(const Terms& terms, const Knowledge& knowledge, Gene target, Gene regulator,
                 std::span<const Parent> parents, std::size_t max_parents) {
    std::vector<Gene> model{regulator};
    for (const Parent& parent : parents) {
        if (parent.gene != regulator && model.size() < max_parents) insert_gene(model, parent.gene);
    }
    std::vector<double> effects(model.size());
    for (const auto& term : terms) term->add_effects(target, model, effects);
    const double effect = effects[position_of(model, regulator)];
    const Edge* stated = knowledge.stated(regulator, target);
    if (stated == nullptr || std::abs(stated->sign) != 1) return effect;
    const bool required = (stated->flags & BNI_EDGE_REQUIRED) != 0;
    return required ? stated->sign * (std::abs(effect) + 1) : effect + stated->sign * stated->score;
}

int sign_of(double effect) { return effect < 0 ? BNI_SIGN_NEGATIVE : BNI_SIGN_POSITIVE; }

}  // namespace

double best_cutoff(std::vector<float> probabilities, double pairs) {
    // On data without signal, the best of many improbable edges would still raise the expectation.
    constexpr float floor = 0.35F;
    const double expected = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
    std::erase_if(probabilities, [](float probability) { return probability < floor; });
    std::ranges::sort(probabilities, std::greater{});
    double cutoff = 2;
    double best = -infinity;
    double chosen = 0;
    double hits = 0;
    for (const float probability : probabilities) {
        chosen += 1;
        hits += probability;
        // The MCC, without the factor that does not depend on the cutoff.
        const double score =
            (hits * pairs - chosen * expected) / std::sqrt(chosen * std::max(pairs - chosen, 1.0));
        if (score > best) {
            best = score;
            cutoff = probability;
        }
    }
    return cutoff;
}

Wiring select_wiring(const Call& call, const Terms& terms, const Knowledge& knowledge,
                     const Posterior& posterior, double cutoff) {
    const std::size_t max_parents = joint_traits(terms).max_parents;
    Wiring wiring(knowledge.gene_count());
    call.parallel_for(knowledge.gene_count(), [&](Gene target) {
        const Genes required = knowledge.constraints().required(target);
        std::vector<Parent>& parents = wiring[target];
        for (const auto& [regulator, probability] : posterior.edges[target]) {
            if (holds(required, regulator)) parents.push_back({regulator, 1, 1, 0});
        }
        for (const auto& [regulator, probability] : posterior.edges[target]) {
            if (probability >= cutoff && !holds(required, regulator) &&
                parents.size() < max_parents) {
                parents.push_back({regulator, 1, probability, 0});
            }
        }
        for (Parent& parent : parents) {
            parent.effect = effect_of(terms, knowledge, target, parent.gene, parents, max_parents);
            parent.sign = sign_of(parent.effect);
        }
    });
    return wiring;
}

std::vector<Edge> rank_edges(const Terms& terms, const Knowledge& knowledge,
                             const Posterior& posterior, std::span<const Parent> parents,
                             const Rule& rule) {
    const std::size_t max_parents = joint_traits(terms).max_parents;
    const Gene target = rule.target;
    std::vector<Edge> edges;
    for (const auto& [regulator, probability] : posterior.edges[target]) {
        const bool required = holds(knowledge.constraints().required(target), regulator);
        // Data without direction support both ways round in full, and only one of them is meant.
        const double share = is_directed(terms, regulator) ? 1 : 0.5;
        const bool selected =
            std::ranges::find(rule.regulators, regulator) != rule.regulators.end();
        const double effect = effect_of(terms, knowledge, target, regulator, parents, max_parents);
        // Many edges are in every sample. Among those, the stronger effect ranks first.
        // Levels near the end of the floating-point range give no effect to go by.
        const double shade = 1 - 1e-3 / (1 + (std::isnan(effect) ? 0 : std::abs(effect)));
        edges.push_back({regulator, target, required ? 1 : share * shade * probability,
                         sign_of(effect), selected ? BNI_EDGE_SELECTED : 0});
    }
    return edges;
}

bool is_directed(const Terms& terms, Gene regulator) {
    return std::ranges::any_of(terms, [&](const auto& term) { return term->directs(regulator); });
}

}  // namespace bni::bayes
