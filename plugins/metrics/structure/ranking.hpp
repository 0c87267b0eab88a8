// Scores of a ranking, which need no cut-off.
#pragma once

#include <bni/data.hpp>

namespace bni::structure_metric {

/// A candidate edge that the model lists, and the reference's verdict on it.
struct Claim {
    double score = 0;
    bool selected = false;
    bool correct = false;
};

/// The candidates that the model does not list are only counted, so no table of pairs is needed.
struct Comparison {
    std::vector<Claim> claims;
    double candidates = 0;
    double true_edges = 0;
};

struct RankingScores {
    double aupr = missing;
    double auroc = missing;
    std::vector<double> recall;  ///< the curve, with a point per hundredth of recall at most
    std::vector<double> precision;
};

/// Equal scores enter the ranking together, and the unlisted candidates together at its end.
[[nodiscard]] RankingScores score_ranking(Comparison comparison);

}  // namespace bni::structure_metric
