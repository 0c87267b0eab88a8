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

/// Falling score; equal scores by regulator and target.
[[nodiscard]] constexpr bool ranks_before(const Edge& a, const Edge& b) {
    if (a.score != b.score) return a.score > b.score;
    return std::pair(a.regulator, a.target) < std::pair(b.regulator, b.target);
}

}  // namespace bni
