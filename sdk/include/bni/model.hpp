// A network as a value: rules, scored edges, or both.
#pragma once

#include <bni/rule.hpp>

namespace bni {

using Edge = bni_edge;

[[nodiscard]] constexpr bool is_selected(const Edge& edge) {
    return (edge.flags & BNI_EDGE_SELECTED) != 0;
}

/// Also holds a prior and a gold standard, whose true edges are the selected ones.
struct Model {
    std::vector<std::string> genes;
    std::vector<Rule> rules;             ///< by member, target and falling weight
    std::vector<Edge> edges;             ///< best first
    std::vector<double> member_weights;  ///< empty unless this is an ensemble of networks
    std::uint32_t flags = 0;             ///< BNI_MODEL_*

    [[nodiscard]] GeneIndex gene_count() const { return static_cast<GeneIndex>(genes.size()); }
    [[nodiscard]] bool ranking_only() const { return (flags & BNI_MODEL_RANKING_ONLY) != 0; }
};

/// Each gene's heaviest rule in one member of the model; null for an unresolved gene.
[[nodiscard]] inline std::vector<const Rule*> main_rules(const Model& model,
                                                         std::uint32_t member = 0) {
    std::vector<const Rule*> rules(model.genes.size());
    for (const Rule& rule : model.rules) {
        const Rule*& best = rules[rule.target];
        if (rule.member == member && (best == nullptr || rule.weight > best->weight)) best = &rule;
    }
    return rules;
}

/// Falling score; equal scores by regulator and target. An object, so that sorting inlines it.
inline constexpr auto ranks_before = [](const Edge& a, const Edge& b) {
    if (a.score != b.score) return a.score > b.score;
    return std::pair(a.regulator, a.target) < std::pair(b.regulator, b.target);
};

/// Sorts by ranks_before. It is quick where only ties, or a few last edges, are out of place.
inline void sort_by_rank(std::vector<Edge>& edges) {
    const auto by_score = [](const Edge& a, const Edge& b) { return a.score > b.score; };
    const auto tail = std::is_sorted_until(edges.begin(), edges.end(), by_score);
    std::sort(tail, edges.end(), by_score);
    std::inplace_merge(edges.begin(), tail, edges.end(), by_score);
    for (auto first = edges.begin(); first != edges.end();) {
        const auto end = std::find_if(first + 1, edges.end(),
                                      [&](const Edge& edge) { return edge.score != first->score; });
        if (!std::is_sorted(first, end, ranks_before)) std::sort(first, end, ranks_before);
        first = end;
    }
}

/// Leaves the best `count` edges, in no order.
inline void keep_best(std::vector<Edge>& edges, std::size_t count) {
    if (edges.size() <= count) return;
    const auto end = edges.begin() + static_cast<std::ptrdiff_t>(count);
    std::nth_element(edges.begin(), end, edges.end(), ranks_before);
    edges.erase(end, edges.end());
}

}  // namespace bni
