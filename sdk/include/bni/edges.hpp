// Keeps a model's edge list in step with its rules.
#pragma once

#include <bni/model.hpp>
#include <bni/signs.hpp>
#include <tuple>

namespace bni {

/// One edge per pair, by regulator and target. Repeats merge: `join(a, b)` gives their score.
template <class Join>
void merge_repeats(std::vector<Edge>& edges, Join join) {
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
        return std::tie(a.regulator, a.target, a.score) < std::tie(b.regulator, b.target, b.score);
    });
    std::size_t kept = 0;
    for (const Edge edge : edges) {
        Edge* last = kept == 0 ? nullptr : &edges[kept - 1];
        if (last == nullptr || last->regulator != edge.regulator || last->target != edge.target) {
            edges[kept++] = edge;
            continue;
        }
        last->score = join(last->score, edge.score);
        last->sign = merge_signs(last->sign, edge.sign);
        last->flags |= edge.flags;
    }
    edges.resize(kept);
}

/// The edges that the rules declare, each scored by the share of the ensemble that has it.
[[nodiscard]] inline std::vector<Edge> edges_of_rules(const Model& model) {
    const auto weight_of = [&](const Rule& rule) {
        return rule.weight * (model.member_weights.empty() ? 1 : model.member_weights[rule.member]);
    };
    std::vector<double> totals(model.genes.size());
    for (const Rule& rule : model.rules) totals[rule.target] += weight_of(rule);
    const std::vector<const Rule*> main = main_rules(model);
    std::vector<Edge> edges;
    for (const Rule& rule : model.rules) {
        const std::uint32_t flags = main[rule.target] == &rule ? BNI_EDGE_SELECTED : 0;
        for (std::size_t i = 0; i < rule.regulators.size(); ++i) {
            edges.push_back({rule.regulators[i], rule.target, weight_of(rule) / totals[rule.target],
                             rule.signs[i], flags});
        }
    }
    merge_repeats(edges, [](double a, double b) { return std::min(1.0, a + b); });
    // A selected edge has the sign of the model's own rule, whatever the alternatives say.
    for (Edge& edge : edges) {
        if (!is_selected(edge)) continue;
        const Rule& rule = *main[edge.target];
        edge.sign =
            rule.signs[std::find(rule.regulators.begin(), rule.regulators.end(), edge.regulator) -
                       rule.regulators.begin()];
    }
    return edges;
}

/// Puts a model into the form that plugin.h promises: rules in order and with signs, edges best
/// first, and exactly the main rules' edges selected. A rule's edge that the scores omit gets 0.
inline void complete_model(Model& model) {
    std::stable_sort(model.rules.begin(), model.rules.end(), [](const Rule& a, const Rule& b) {
        return std::tie(a.member, a.target, b.weight) < std::tie(b.member, b.target, a.weight);
    });
    for (Rule& rule : model.rules) {
        if (rule.signs.empty()) rule.signs = derive_signs(rule);
    }
    const auto higher = [](double a, double b) { return std::max(a, b); };
    merge_repeats(model.edges, higher);
    if (!model.rules.empty()) {
        const std::size_t scored = model.edges.size();
        for (Edge& edge : model.edges) edge.flags &= ~BNI_EDGE_SELECTED;
        for (Edge declared : edges_of_rules(model)) {
            const auto end = model.edges.begin() + static_cast<std::ptrdiff_t>(scored);
            const auto pair = [](const Edge& edge) {
                return std::pair(edge.regulator, edge.target);
            };
            const auto found =
                std::partition_point(model.edges.begin(), end,
                                     [&](const Edge& edge) { return pair(edge) < pair(declared); });
            if (found == end || pair(*found) != pair(declared)) {
                if (scored != 0) declared.score = 0;
                model.edges.push_back(declared);
            } else if (is_selected(declared)) {
                found->flags |= BNI_EDGE_SELECTED;
                if (declared.sign != BNI_SIGN_UNKNOWN) found->sign = declared.sign;
            }
        }
        model.flags &= ~BNI_MODEL_RANKING_ONLY;
    }
    std::sort(model.edges.begin(), model.edges.end(), ranks_before);
}

}  // namespace bni
