#include "ranking.hpp"

#include <cmath>

namespace bni::structure_metric {

RankingScores score_ranking(Comparison comparison) {
    constexpr double curve_steps = 100;
    const double positives = comparison.true_edges;
    const double negatives = comparison.candidates - positives;
    RankingScores scores;
    if (positives == 0) return scores;

    double hits = 0;
    double misses = 0;
    double precision_sum = 0;
    double ordered_pairs = 0;
    double last_step = -1;
    const auto add_tie = [&](double new_hits, double new_misses) {
        ordered_pairs += new_misses * (hits + new_hits / 2);
        hits += new_hits;
        misses += new_misses;
        if (new_hits == 0) return;
        const double precision = hits / (hits + misses);
        precision_sum += new_hits * precision;
        const double step = std::floor(curve_steps * hits / positives);
        if (step == last_step) return;
        last_step = step;
        scores.recall.push_back(hits / positives);
        scores.precision.push_back(precision);
    };

    std::vector<Claim>& claims = comparison.claims;
    const auto by_score = [](const Claim& a, const Claim& b) { return a.score > b.score; };
    if (!std::ranges::is_sorted(claims, by_score)) std::ranges::sort(claims, by_score);
    double tied = 0;
    double tied_hits = 0;
    for (std::size_t i = 0; i < claims.size(); ++i) {
        tied += 1;
        tied_hits += claims[i].correct ? 1 : 0;
        if (i + 1 < claims.size() && claims[i + 1].score == claims[i].score) continue;
        add_tie(tied_hits, tied - tied_hits);
        tied = tied_hits = 0;
    }
    add_tie(positives - hits, negatives - misses);

    scores.aupr = precision_sum / positives;
    if (negatives > 0) scores.auroc = ordered_pairs / (positives * negatives);
    return scores;
}

}  // namespace bni::structure_metric
