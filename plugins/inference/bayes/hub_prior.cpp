#include "hub_prior.hpp"

namespace bni::bayes {

HubPrior::HubPrior(const GraphShape& shape, std::size_t genes, std::size_t regulators)
    : density_(
          std::min(shape.mean_parents / std::max(static_cast<double>(regulators) - 1, 1.0), 0.4)),
      // A handful of genes has no room for hubs.
      concentration_(std::max(shape.hub_concentration, 4 / static_cast<double>(genes))),
      per_target_(1 / (concentration_ / density_ + std::max(static_cast<double>(genes) - 2, 0.0))),
      co_regulation_(shape.co_regulation) {}

std::vector<double> HubPrior::chances(const Posterior& posterior) const {
    std::vector<double> values(posterior.edges.size());
    for (const auto& edges : posterior.edges) {
        for (const auto& [regulator, probability] : edges) values[regulator] += probability;
    }
    for (double& value : values) value = chance(value);
    return values;
}

// The beta-binomial distribution, as a product over the targets that are taken and left.
double HubPrior::log_likelihood(std::span<const double> regulators_with) const {
    const std::size_t targets = regulators_with.size() - 1;
    const double against = concentration_ / density_ - concentration_;
    double log_probability = 0;
    for (std::size_t k = 0; k < targets; ++k) {
        const auto earlier = static_cast<double>(k);
        log_probability += std::log((against + earlier) / (against + concentration_ + earlier));
    }
    double sum = regulators_with[0] * log_probability;
    for (std::size_t k = 0; k < targets; ++k) {
        log_probability += std::log((concentration_ + static_cast<double>(k)) /
                                    (against + static_cast<double>(targets - k - 1)));
        sum += regulators_with[k + 1] * log_probability;
    }
    return sum;
}

HubPrior learn_hub_prior(const GraphShape& expected, Genes regulators, const Posterior& posterior) {
    const std::size_t genes = posterior.edges.size();
    std::vector<double> regulators_with(genes);
    for (const Graph& sample : posterior.samples) {
        std::vector<std::size_t> targets(genes);
        for (const Genes parents : sample) {
            for (const Gene parent : parents) ++targets[parent];
        }
        for (const Gene gene : regulators)
            regulators_with[targets[gene]] += 1 / static_cast<double>(posterior.samples.size());
    }
    HubPrior best(expected, genes, regulators.size());
    double highest = -infinity;
    // A standard normal prior on the logarithm of the concentration.
    for (int step = -2; step <= 8; ++step) {
        const double shift = 0.4 * step;
        GraphShape shape = expected;
        shape.hub_concentration *= std::exp(shift);
        const HubPrior prior(shape, genes, regulators.size());
        const double score = prior.log_likelihood(regulators_with) - shift * shift / 2;
        if (score <= highest) continue;
        highest = score;
        best = prior;
    }
    return best;
}

void CountedGraph::set_parents(Gene target, Genes parents) {
    if (std::ranges::equal(parents, parents_[target])) return;
    count(parents, 1);
    count(parents_[target], -1);
    parents_[target].assign(parents.begin(), parents.end());
}

void CountedGraph::count(Genes parents, int change) {
    for (const Gene parent : parents) {
        targets_[parent] += change;
        std::vector<Partner>& partners = partners_[parent];
        for (const Gene other : parents) {
            if (other == parent) continue;
            const auto partner = std::ranges::find(partners, other, &Partner::gene);
            if (partner == partners.end()) {
                partners.push_back({other, change});
            } else if ((partner->shared_targets += change) == 0) {
                *partner = partners.back();
                partners.pop_back();
            }
        }
    }
}

PriorOdds::PriorOdds(const HubPrior& prior, const CountedGraph& graph)
    : prior_(prior), graph_(graph), slots_(graph.parents().size(), BNI_NONE) {}

void PriorOdds::aim_at(Gene target, Genes candidates, std::span<const float> support,
                       double strength) {
    for (const Gene gene : candidates_) slots_[gene] = BNI_NONE;
    target_ = target;
    candidates_ = candidates;
    support_ = support;
    teamwork_ = static_cast<float>(strength * prior_.co_regulation());
    const auto chance = [&](int others) {
        return static_cast<float>(strength * prior_.chance(others) +
                                  (1 - strength) * prior_.density());
    };
    chances_.resize(candidates.size());
    for (std::uint32_t slot = 0; slot < candidates.size(); ++slot) {
        slots_[candidates[slot]] = slot;
        chances_[slot] = chance(graph_.targets(candidates[slot]));
    }
    for (const Gene own : graph_.parents()[target]) {
        chances_[slots_[own]] = chance(graph_.targets(own) - 1);
    }
}

// With a base, the chance of an edge leans towards the candidate's share among the other targets of
// each parent. That share counts one imagined target, which has the candidate's plain chance.
void PriorOdds::on_top_of(Genes base, std::span<float> odds) {
    const std::size_t count = candidates_.size();
    shared_.assign(count + 1, 0);
    const Genes counted = graph_.parents()[target_];
    float plain = base.empty() ? 1 : 1 - teamwork_;
    for (const Gene parent : base) {
        const int targets = graph_.other_targets(parent, target_) + 1;
        const float weight =
            teamwork_ / static_cast<float>(base.size()) / static_cast<float>(targets);
        plain += weight;
        for (const auto& [gene, shared] : graph_.partners(parent)) {
            shared_[std::min<std::size_t>(slots_[gene], count)] +=
                weight * static_cast<float>(shared);
        }
        if (!holds(counted, parent)) continue;
        for (const Gene own : counted) {
            if (own != parent) shared_[slots_[own]] -= weight;
        }
    }
    for (std::size_t slot = 0; slot < count; ++slot) {
        const float chance =
            std::min(plain * chances_[slot] + shared_[slot], float{HubPrior::max_chance});
        const float supported = chance + (1 - chance) * support_[slot];
        odds[slot] = supported / (1 - supported);
    }
}

}  // namespace bni::bayes
