#include "paths.hpp"

namespace bni::cga {

Reach::Reach(const Network& network, GeneIndex source)
    : reached_(2 * std::size_t{network.gene_count()}) {
    std::vector<std::pair<GeneIndex, bool>> queue{{source, true}};
    reached_[index_of(source, true)] = 1;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto [gene, positive] = queue[i];
        for (const GeneIndex target : network.targets(gene)) {
            const bool sign = positive == layer_of(network.rule(target), gene)->positive();
            if (std::exchange(reached_[index_of(target, sign)], 1) == 0) {
                queue.emplace_back(target, sign);
            }
        }
    }
}

bool paths_survive(const Network& network, GeneIndex regulator,
                   std::span<const Constraint> constraints) {
    if (constraints.empty()) return true;
    // Only a source upstream of the edge can have used it.
    std::vector<GeneIndex> upstream{regulator};
    std::vector<std::uint8_t> seen(network.gene_count());
    seen[regulator] = 1;
    for (std::size_t i = 0; i < upstream.size(); ++i) {
        const GeneIndex source = upstream[i];
        for (const Layer& layer : network.rule(source)) {
            if (std::exchange(seen[layer.regulator], 1) == 0) upstream.push_back(layer.regulator);
        }
        const std::span demands(
            std::ranges::lower_bound(constraints, source, {}, &Constraint::source),
            std::ranges::upper_bound(constraints, source, {}, &Constraint::source));
        if (demands.empty()) continue;
        const Reach reach(network, source);
        for (const Constraint& constraint : demands) {
            if (!reach.satisfies(constraint)) return false;
        }
    }
    return true;
}

PathCounts::PathCounts(GeneIndex gene_count) : genes_(gene_count), paths_(genes_ * genes_) {
    for (std::size_t gene = 0; gene < genes_; ++gene) paths_[gene * genes_ + gene].positive = 1;
}

void PathCounts::count(GeneIndex regulator, GeneIndex target, bool positive, double change) {
    // Around cycles the counts grow without bound, so they saturate.
    const auto add = [change](double& total, double paths) {
        constexpr double most = 0x1p63;
        total = std::clamp(total + change * paths, -most, most);
    };
    // The target's row and the regulator's column are only read, so the update works in place.
    for (std::size_t from = 0; from < genes_; ++from) {
        const Paths head = paths_[from * genes_ + regulator];
        if (from == target || (head.positive == 0 && head.negative == 0)) continue;
        for (std::size_t to = 0; to < genes_; ++to) {
            if (to == from || to == regulator) continue;
            const Paths tail = paths_[target * genes_ + to];
            const double same = head.positive * tail.positive + head.negative * tail.negative;
            const double mixed = head.positive * tail.negative + head.negative * tail.positive;
            add(paths_[from * genes_ + to].positive, positive ? same : mixed);
            add(paths_[from * genes_ + to].negative, positive ? mixed : same);
        }
    }
}

bool PathCounts::no_worse_than(const PathCounts& before,
                               std::span<const Constraint> constraints) const {
    return std::ranges::all_of(constraints, [&](const Constraint& constraint) {
        return satisfies(constraint) || lead(constraint) >= before.lead(constraint);
    });
}

bool PathCounts::try_edge(GeneIndex regulator, GeneIndex target, bool positive,
                          std::span<const Constraint> constraints) {
    PathCounts after = *this;
    after.count(regulator, target, positive);
    if (!after.no_worse_than(*this, constraints)) return false;
    *this = std::move(after);
    return true;
}

double PathCounts::lead(const Constraint& constraint) const {
    const Paths& paths = paths_[constraint.source * genes_ + constraint.target];
    return constraint.positive ? paths.positive - paths.negative : paths.negative - paths.positive;
}

}  // namespace bni::cga
