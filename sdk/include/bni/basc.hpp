// What BASC A and BASC B share (Hopfensitz et al. 2012). A cut is the number of values below it.
#pragma once

#include <bni/clusters.hpp>

namespace bni {

/// Judges the steps of a step function that approximates rising values.
class StepStrength {
public:
    /// The values should be centred.
    explicit StepStrength(std::span<const double> values) : inverse_errors_(values.size()) {
        double squares = 0;
        for (const double value : values) {
            values_.add(value, 1);
            squares += value * value;
        }
        const auto count = static_cast<double>(values.size());
        const double mean = values_.mean(0, values.size());
        for (std::size_t cut = 1; cut < values.size(); ++cut) {
            const double middle = std::midpoint(values[cut - 1], values[cut]);
            inverse_errors_[cut] = 1 / (squares + count * middle * (middle - 2 * mean));
        }
    }

    [[nodiscard]] const WeightedValues& values() const { return values_; }

    /// The height of the step at `cut`, between its neighbours, over the squared error of putting
    /// the threshold there.
    [[nodiscard]] double operator()(std::size_t before, std::size_t cut, std::size_t after) const {
        return (values_.mean(cut, after) - values_.mean(before, cut)) * inverse_errors_[cut];
    }

private:
    WeightedValues values_;
    std::vector<double> inverse_errors_;
};

/// The strongest of the cuts that it is offered; the lowest of those that differ only by rounding.
struct StrongestCut {
    std::size_t cut = 0;
    double strength = -infinity;

    /// Cuts must come from high to low.
    void offer(std::size_t lower_cut, double its_strength) {
        constexpr double nearly = 1 - 1e-10;
        if (its_strength >= nearly * strength) cut = lower_cut;
        strength = std::max(strength, its_strength);
    }
};

/// The mean distance of the votes from their median, as a share of the possible cuts.
/// `tally[cut]` of the `count` votes are for that cut.
[[nodiscard]] inline double vote_spread(std::span<const std::uint32_t> tally, std::size_t count) {
    std::size_t below = 0;
    std::size_t distance = 0;
    for (const std::uint32_t votes : tally) {
        below += votes;
        distance += std::min(below, count - below);
    }
    return static_cast<double>(distance) / static_cast<double>(count * (tally.size() - 1));
}

/// The moving-block bootstrap of the paper. A small p shows that the votes, which are cuts of
/// `size` values, spread less than `tolerance`.
[[nodiscard]] inline double vote_p_value(std::span<const std::size_t> votes, std::size_t size,
                                         double tolerance, Random& random) {
    constexpr int resamples = 999;
    const std::size_t count = votes.size();
    const auto block = static_cast<std::size_t>(std::lround(std::pow(count, 0.25))) + 1;
    std::vector<std::uint32_t> tally(size);
    for (const std::size_t vote : votes) ++tally[vote];
    const double extreme = 2 * vote_spread(tally, count) - tolerance;
    double as_extreme = 1;
    for (int resample = 0; resample < resamples && extreme >= 0; ++resample) {
        std::fill(tally.begin(), tally.end(), 0);
        for (std::size_t drawn = 0; drawn < count; drawn += block) {
            const std::size_t first = random.below(count - block + 1);
            for (const std::size_t vote : votes.subspan(first, std::min(block, count - drawn))) {
                ++tally[vote];
            }
        }
        if (vote_spread(tally, count) <= extreme) ++as_extreme;
    }
    return as_extreme / (resamples + 1);
}

inline constexpr auto basc_tolerance = real_parameter(
    "tau", 0.01, {0, 1}, "A gene is flagged unless its strongest cuts spread less than this share");

/// Splits at the median of the strongest cuts of all scales.
[[nodiscard]] inline GeneSplit split_by_votes(SortedLevels levels, std::vector<std::size_t> votes,
                                              double tolerance, Random random) {
    constexpr double significance = 0.05;
    constexpr std::size_t fewest_to_test = 3;
    // Two levels have no scales, and only one cut.
    if (votes.empty()) return {threshold_after(levels, 1), true};
    const bool scattered = votes.size() >= fewest_to_test &&
                           vote_p_value(votes, levels.size(), tolerance, random) > significance;
    std::sort(votes.begin(), votes.end());
    const std::size_t median = (votes[(votes.size() - 1) / 2] + votes[votes.size() / 2]) / 2;
    return {threshold_after(levels, median), scattered};
}

}  // namespace bni
