// Keeps a model's edge list in step with its rules.
#pragma once

#include <bni/model.hpp>
#include <bni/signs.hpp>
#include <numeric>
#include <tuple>
#include <utility>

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

/// Where each regulator's edges start if they are listed by regulator, and then their number.
[[nodiscard]] inline std::vector<std::size_t> regulator_starts(std::span<const Edge> edges,
                                                               std::size_t gene_count) {
    std::vector<std::size_t> starts(gene_count + 1);
    for (const Edge& edge : edges) ++starts[edge.regulator + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

/// Whether two edges join the same pair. It needs no sorting, which would undo the ranking.
[[nodiscard]] inline bool has_repeats(const Model& model) {
    std::vector<std::size_t> ends = regulator_starts(model.edges, model.genes.size());
    std::vector<GeneIndex> targets(model.edges.size());
    for (const Edge& edge : model.edges) targets[ends[edge.regulator]++] = edge.target;
    std::vector<GeneIndex> last_regulator(model.genes.size(), BNI_NONE);
    std::size_t place = 0;
    for (GeneIndex regulator = 0; regulator < model.gene_count(); ++regulator) {
        for (; place < ends[regulator]; ++place) {
            if (std::exchange(last_regulator[targets[place]], regulator) == regulator) return true;
        }
    }
    return false;
}

/// Selects exactly the main rules' edges. A rule's edge that the scores omit is added, with 0.
inline void select_edges_of_rules(Model& model) {
    const std::vector<Edge> declared = edges_of_rules(model);
    const std::vector<std::size_t> starts = regulator_starts(declared, model.genes.size());
    std::vector<bool> is_scored(declared.size());
    for (Edge& edge : model.edges) {
        edge.flags &= ~BNI_EDGE_SELECTED;
        const Edge* end = declared.data() + starts[edge.regulator + 1];
        const Edge* found =
            std::partition_point(declared.data() + starts[edge.regulator], end,
                                 [&](const Edge& other) { return other.target < edge.target; });
        if (found == end || found->target != edge.target) continue;
        is_scored[static_cast<std::size_t>(found - declared.data())] = true;
        if (!is_selected(*found)) continue;
        edge.flags |= BNI_EDGE_SELECTED;
        if (found->sign != BNI_SIGN_UNKNOWN) edge.sign = found->sign;
    }
    const bool has_scores = !model.edges.empty();
    for (std::size_t i = 0; i < declared.size(); ++i) {
        if (is_scored[i]) continue;
        model.edges.push_back(declared[i]);
        if (has_scores) model.edges.back().score = 0;
    }
    model.flags &= ~BNI_MODEL_RANKING_ONLY;
}

/// Puts a model into the form that plugin.h promises: rules in order and with signs, one edge per
/// pair, best first, and those of the main rules selected.
inline void complete_model(Model& model) {
    std::stable_sort(model.rules.begin(), model.rules.end(), [](const Rule& a, const Rule& b) {
        return std::tie(a.member, a.target, b.weight) < std::tie(b.member, b.target, a.weight);
    });
    for (Rule& rule : model.rules) {
        if (rule.signs.empty()) rule.signs = derive_signs(rule);
    }
    if (has_repeats(model))
        merge_repeats(model.edges, [](double a, double b) { return std::max(a, b); });
    if (!model.rules.empty()) select_edges_of_rules(model);
    sort_by_rank(model.edges);
}

}  // namespace bni
