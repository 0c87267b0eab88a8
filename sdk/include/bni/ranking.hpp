// Collects the scores of a method that ranks edges, and cuts them to a network. The cut depends on
// the scores and the parameters alone.
#pragma once

#include <bni/call.hpp>
#include <bni/candidates.hpp>

namespace bni::ranking {

/// Each method has its own default.
constexpr Parameter<double> edges_per_gene_parameter(double preset) {
    return real_parameter("edges_per_gene", preset, {0, 1e6},
                          "Select at most this many edges per gene on average, best first");
}

inline constexpr auto max_regulators =
    count_parameter("max_regulators", 8, {1, 1e6}, "Select at most this many edges into one gene");

inline constexpr auto listed_per_target = count_parameter(
    "listed_per_target", 0, {0, 1e6},
    "List this many scores for each target; 0 is a million in all, and at least 50 each");

/// The method's own parameters, and then those of the cut.
[[nodiscard]] inline std::vector<bni_parameter> with_cut(std::vector<bni_parameter> own,
                                                         const bni_parameter& edges_per_gene) {
    own.insert(own.end(), {edges_per_gene, max_regulators, listed_per_target});
    return own;
}

/// An edge that the method's own test lets into the network, or only into the ranking.
[[nodiscard]] constexpr Edge scored_edge(GeneIndex regulator, GeneIndex target, double score,
                                         bool passes, Sign sign = BNI_SIGN_UNKNOWN) {
    return {regulator, target, score, sign, passes ? BNI_EDGE_SELECTED : 0};
}

class Ranking {
public:
    Ranking(Call& call, const Candidates& candidates, const Parameter<double>& edges_per_gene)
        : call_(call),
          candidates_(candidates),
          by_target_(call.data().gene_count()),
          budget_(call.get(edges_per_gene) * call.data().gene_count()),
          max_regulators_(call.get(max_regulators)),
          listed_(call.get(listed_per_target)) {
        constexpr std::size_t in_all = 1'000'000;
        constexpr std::size_t at_least = 50;
        if (listed_ == 0) listed_ = std::max(at_least, in_all / by_target_.size());
    }

    /// The most scores that a target keeps.
    [[nodiscard]] std::size_t listed() const { return listed_; }

    /// Takes all of a target's scored_edge()s. Threads may set different targets at once.
    void set(GeneIndex target, std::vector<Edge> edges) {
        std::erase_if(edges, [&](const Edge& edge) {
            return !(edge.score > 0) || edge.regulator == target ||
                   !candidates_.allows(edge.regulator, target);
        });
        std::vector<Edge>& kept = by_target_[target];
        std::size_t selected = 0;
        for (const GeneIndex regulator : candidates_.required(target)) {
            const auto found = std::ranges::find(edges, regulator, &Edge::regulator);
            const bool scored = found != edges.end();
            kept.push_back(scored ? *found : scored_edge(regulator, target, 0, true));
            kept.back().flags = BNI_EDGE_SELECTED | BNI_EDGE_REQUIRED;
            if (scored) edges.erase(found);
            ++selected;
        }
        if (edges.size() > listed_) mark_shortened();
        keep_best(edges, listed_);
        sort_by_rank(edges);
        for (Edge& edge : edges) {
            if (is_selected(edge) && ++selected > max_regulators_) edge.flags = 0;
        }
        kept.insert(kept.end(), edges.begin(), edges.end());
    }

    /// For a method that leaves out scores beyond listed() by itself.
    void mark_shortened() { shortened_ = true; }

    /// Makes the cut and hands the edges to the host. Equal scores stay on one side of it, so
    /// that both directions of an undirected edge do.
    void report() {
        const double lowest = lowest_selected_score();
        for (std::vector<Edge>& edges : by_target_) {
            for (Edge& edge : edges) {
                const bool required = (edge.flags & BNI_EDGE_REQUIRED) != 0;
                const bool selected = required || (is_selected(edge) && edge.score >= lowest);
                edge.flags = selected ? BNI_EDGE_SELECTED : 0;
            }
            if (!edges.empty()) call_.add_edges(edges);
        }
        if (shortened_) {
            call_.note("only the best " + std::to_string(listed_) +
                       " regulators of each target are listed; listed_per_target changes that");
        }
    }

private:
    [[nodiscard]] double lowest_selected_score() const {
        std::vector<double> scores;
        for (const std::vector<Edge>& edges : by_target_) {
            for (const Edge& edge : edges) {
                if (is_selected(edge)) scores.push_back(edge.score);
            }
        }
        const std::size_t count =
            std::min(scores.size(), static_cast<std::size_t>(std::llround(budget_)));
        std::sort(scores.begin(), scores.end(), std::greater{});
        return count == 0 ? infinity : scores[count - 1];
    }

    Call& call_;
    const Candidates& candidates_;
    std::vector<std::vector<Edge>> by_target_;
    double budget_;
    std::size_t max_regulators_;
    std::size_t listed_;
    std::atomic<bool> shortened_ = false;
};

}  // namespace bni::ranking
