#include "knowledge.hpp"

namespace bni::bayes {
namespace {

bool is_weighted(const Edge& edge) {
    return edge.score > 0 && (edge.flags & (BNI_EDGE_REQUIRED | BNI_EDGE_FORBIDDEN)) == 0;
}

double with_support(double chance, double support) { return chance + (1 - chance) * support; }

}  // namespace

Knowledge::Knowledge(const Inputs& inputs, std::size_t max_parents)
    : constraints_(inputs), fixed_(inputs.data->genes.size()), stated_(fixed_.size()) {
    for (Gene target = 0; target < gene_count(); ++target) {
        for (const Gene gene : constraints_.required(target)) {
            if (gene != target && fixed_[target].size() < max_parents)
                fixed_[target].push_back(gene);
        }
    }
    if (inputs.prior == nullptr) return;
    for (const Edge& edge : inputs.prior->edges) {
        stated_[edge.target].push_back(edge);
        weighted_ = weighted_ || is_weighted(edge);
    }
    for (std::vector<Edge>& edges : stated_) std::ranges::stable_sort(edges, {}, &Edge::regulator);
}

const Edge* Knowledge::stated(Gene regulator, Gene target) const {
    const auto found = std::ranges::lower_bound(stated_[target], regulator, {}, &Edge::regulator);
    return found != stated_[target].end() && found->regulator == regulator ? &*found : nullptr;
}

float Knowledge::support(Gene regulator, Gene target) const {
    const Edge* edge = stated(regulator, target);
    if (edge == nullptr || !is_weighted(*edge)) return 0;
    return static_cast<float>(trust_ * std::min(edge->score, 1.0));
}

std::optional<double> Knowledge::trust() const {
    return weighted_ ? std::optional(trust_) : std::nullopt;
}

void Knowledge::reconsider(const Posterior& posterior, std::span<const double> chance) {
    if (!weighted_) return;
    constexpr std::size_t steps = 20;
    const auto trust_at = [](std::size_t step) {
        return (static_cast<double>(step) + 0.5) / steps;
    };
    std::array<double, steps> fit{};
    // A Beta(2, 2) prior keeps the trust moderate where the data say little.
    for (std::size_t step = 0; step < steps; ++step) {
        fit[step] = std::log(trust_at(step) * (1 - trust_at(step)));
    }
    for (Gene target = 0; target < gene_count(); ++target) {
        for (const auto& [regulator, probability] : posterior.edges[target]) {
            const double lent = support(regulator, target);
            if (lent == 0) continue;
            // The posterior, reweighted from the prior that it was sampled under to another.
            const double used = with_support(chance[regulator], lent);
            for (std::size_t step = 0; step < steps; ++step) {
                const double other =
                    with_support(chance[regulator], lent / trust_ * trust_at(step));
                fit[step] += std::log(probability * other / used +
                                      (1 - probability) * (1 - other) / (1 - used));
            }
        }
    }
    trust_ = trust_at(static_cast<std::size_t>(std::ranges::max_element(fit) - fit.begin()));
}

}  // namespace bni::bayes
