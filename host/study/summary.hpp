// What a study found. The network is the independent unit: its folds and seeds are averaged first.
#pragma once

#include <map>

#include "study/record.hpp"
#include "study/statistics.hpp"

namespace bni {

/// One of the things that a study compares.
struct Contender {
    std::string binariser;
    std::string method;
    std::string simulator;
    std::string label;  ///< the method, with the others where the study varies them
};

/// A contender within a group.
struct Standing {
    std::size_t contender = 0;
    std::size_t runs = 0;
    std::size_t failed = 0;               ///< among them; these are in no mean
    std::vector<double> precision_curve;  ///< the mean over runs, at curve_points recalls, or empty
};

struct ScoreEstimate {
    std::size_t standing = 0;
    std::size_t networks = 0;
    Estimate estimate;
};

/// A paired t test over the networks that both contenders have.
struct Comparison {
    std::size_t better = 0;  ///< positions in ScoreSummary::ranking
    std::size_t worse = 0;
    std::size_t networks = 0;
    Estimate difference;
    double p_holm = missing;  ///< corrected for all pairs in the group
};

struct ScoreSummary {
    std::string name;
    std::vector<ScoreEstimate> ranking;   ///< best first; a contender without a value has NaN
    std::vector<Comparison> comparisons;  ///< those with the best come first, in ranking order
};

/// The data sets of one design and size.
struct Group {
    std::string design;
    std::size_t genes = 0;  ///< 0 for all data sets together
    std::vector<Standing> standings;
    std::vector<ScoreSummary> scores;  ///< `seconds`, the metrics' numbers and their baselines

    /// Null if no run has that score.
    [[nodiscard]] const ScoreSummary* score(std::string_view name) const;
};

struct StudySummary {
    std::size_t runs = 0;
    std::size_t failed = 0;
    std::vector<Contender> contenders;
    /// By design and size and then, unless there is only one of those, all together. So the last
    /// is always the whole study.
    std::vector<Group> groups;
    std::map<std::string, std::string> labels;  ///< such as the convention of the structure scores
    std::vector<RunRecord> failures;            ///< the first 200
};

/// The score that ranks a group in tables: MCC, or the next best that it has.
[[nodiscard]] const ScoreSummary* leading_score(const Group& group);

/// Baselines depend on the binariser, so tables show those of the best standing under each.
[[nodiscard]] std::vector<std::size_t> baseline_standings(const StudySummary& summary,
                                                          const Group& group);

/// Takes records one at a time, and keeps only sums.
class Summariser {
public:
    void add(const RunRecord& record);
    [[nodiscard]] StudySummary finish();

private:
    struct Sum {
        double total = 0;
        std::size_t count = 0;
    };
    struct Tally {
        Standing standing;
        std::size_t curves = 0;
        std::map<std::size_t, std::vector<Sum>> by_network;  ///< and then by score
    };
    using Tallies = std::map<std::size_t, Tally>;  ///< by contender

    void add_row(Tally& tally, const RunRecord& record, const ScoreRow& row);
    [[nodiscard]] Group summarise(const Tallies& tallies) const;

    StudySummary summary_;
    std::map<std::string, std::size_t> contenders_;
    std::map<std::string, std::size_t> networks_;
    std::map<std::string, std::size_t> scores_;
    std::map<std::string, std::size_t> designs_;
    std::map<std::tuple<std::size_t, std::size_t, std::string>, Tallies> groups_;
    Tallies whole_;
};

}  // namespace bni
