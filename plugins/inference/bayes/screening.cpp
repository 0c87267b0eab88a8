#include "screening.hpp"

#include <numeric>

namespace bni::bayes {
namespace {

/// A term may hold a table over a target's candidates, so larger networks get fewer of them.
std::size_t candidates_per_target(const Knowledge& knowledge) {
    constexpr Gene large_network = 2000;
    return knowledge.gene_count() > large_network ? 32 : 48;
}

std::vector<float> summed_gains(const Terms& terms, Gene target, Genes base, Genes regulators) {
    std::vector<float> gains(regulators.size());
    for (const auto& term : terms) term->add_screening_gains(target, base, regulators, gains);
    return gains;
}

/// The log posterior odds of each regulator, roughly. A regulator is promising if it could stand
/// in for the parents found so far, or if it adds to them.
std::vector<float> promise(const Terms& terms, const Knowledge& knowledge, Gene target,
                           Genes regulators, std::span<const float> log_chances,
                           const Posterior* previous) {
    constexpr float certain = std::numeric_limits<float>::max();
    constexpr float worth_keeping = 0.05F;
    const Genes fixed = knowledge.fixed(target);
    std::vector<float> scores = summed_gains(terms, target, fixed, regulators);
    if (previous != nullptr) {
        const Genes found = previous->samples.back()[target];
        if (found.size() > fixed.size()) {
            // Stand-ins are many where genes move together, so they compete as shares of one edge.
            const float best = std::max(std::ranges::max(scores), 0.0F);
            const std::vector<float> added = summed_gains(terms, target, found, regulators);
            for (std::size_t i = 0; i < scores.size(); ++i) {
                scores[i] = std::max(scores[i] - best / 2, added[i]);
            }
        }
    }
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const float plain = log_chances[regulators[i]];
        const float support = knowledge.support(regulators[i], target);
        scores[i] += support > 0 ? std::log(std::exp(plain) + support) : plain;
    }
    if (previous != nullptr) {
        for (const auto& [regulator, probability] : previous->edges[target]) {
            if (probability > worth_keeping)
                scores[position_of(regulators, regulator)] = certain / 2;
        }
    }
    for (const Gene gene : knowledge.constraints().required(target)) {
        if (gene != target) scores[position_of(regulators, gene)] = certain;
    }
    return scores;
}

std::vector<Gene> best_of(Genes regulators, std::span<const float> scores, std::size_t count) {
    std::vector<Gene> order(regulators.size());
    std::iota(order.begin(), order.end(), 0);
    const auto end = order.begin() + static_cast<std::ptrdiff_t>(count);
    std::nth_element(order.begin(), end, order.end(), [&](Gene a, Gene b) {
        return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
    });
    std::vector<Gene> best(order.begin(), end);
    for (Gene& gene : best) gene = regulators[gene];
    std::ranges::sort(best);
    return best;
}

}  // namespace

bool needs_screening(const Knowledge& knowledge) {
    constexpr std::size_t max_regulators = 128;
    constexpr std::size_t max_pairs = 200'000;
    const std::size_t regulators = knowledge.constraints().regulators().size();
    return regulators > candidates_per_target(knowledge) &&
           (regulators > max_regulators || regulators * knowledge.gene_count() > max_pairs);
}

Graph choose_candidates(const Call& call, const Terms& terms, const Knowledge& knowledge,
                        const HubPrior& prior, const Posterior* previous,
                        const std::function<void()>& after_target) {
    const std::vector<double> chances =
        previous != nullptr ? prior.chances(*previous)
                            : std::vector<double>(knowledge.gene_count(), prior.density());
    std::vector<float> log_chances;
    for (const double chance : chances) log_chances.push_back(std::log(static_cast<float>(chance)));
    Graph candidates(knowledge.gene_count());
    call.parallel_for(knowledge.gene_count(), [&](Gene target) {
        std::vector<Gene> regulators = knowledge.constraints().of(target, false);
        std::erase(regulators, target);
        const std::size_t count = std::max(candidates_per_target(knowledge),
                                           knowledge.constraints().required(target).size());
        if (!needs_screening(knowledge) || regulators.size() <= count) {
            candidates[target] = std::move(regulators);
            return;
        }
        candidates[target] =
            best_of(regulators,
                    promise(terms, knowledge, target, regulators, log_chances, previous), count);
        after_target();
    });
    return candidates;
}

}  // namespace bni::bayes
