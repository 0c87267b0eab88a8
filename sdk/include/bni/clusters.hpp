// Exact k-means in one dimension. There, the best clusters are runs of the sorted values.
#pragma once

#include <bni/binarise.hpp>

namespace bni {

/// Rising values with weights, as running sums.
class WeightedValues {
public:
    void add(double value, double weight) {
        sums_.push_back(sums_.back() + value * weight);
        weights_.push_back(weights_.back() + weight);
    }

    [[nodiscard]] std::size_t size() const { return sums_.size() - 1; }
    /// Of the values from `first` up to, but without, `last`.
    [[nodiscard]] double weight(std::size_t first, std::size_t last) const {
        return weights_[last] - weights_[first];
    }
    [[nodiscard]] double mean(std::size_t first, std::size_t last) const {
        return (sums_[last] - sums_[first]) / weight(first, last);
    }
    /// The part of the run's sum of squares that its mean explains.
    [[nodiscard]] double explained(std::size_t first, std::size_t last) const {
        return (sums_[last] - sums_[first]) * mean(first, last);
    }

private:
    std::vector<double> sums_{0};
    std::vector<double> weights_{0};
};

/// Levels from -1 to 1 around their mean, which keeps the running sums small.
[[nodiscard]] inline std::vector<double> centred(SortedLevels levels) {
    std::vector<double> values(levels.size());
    std::transform(levels.begin(), levels.end(), values.begin(), UnitScale(levels));
    const double mean = mean_of(values);
    for (double& value : values) value -= mean;
    return values;
}

/// Each distinct level once, centred, with its count as the weight.
[[nodiscard]] inline WeightedValues distinct_levels(SortedLevels levels) {
    const std::vector<double> values = centred(levels);
    WeightedValues distinct;
    for (std::size_t first = 0, last = 1; last <= levels.size(); ++last) {
        if (last < levels.size() && levels[last] == levels[first]) continue;
        distinct.add(values[first], static_cast<double>(last - first));
        first = last;
    }
    return distinct;
}

/// The least-squares partitions of every prefix of the values into 1 to `most` runs. Among equally
/// good ones it has those with the lowest cuts.
class BestRuns {
public:
    /// `most` is at least 1 and at most the number of values.
    BestRuns(const WeightedValues& values, std::size_t most) {
        const std::size_t size = values.size();
        std::vector<double> gains(size + 1);
        std::vector<double> next(size + 1);
        for (std::size_t end = 1; end <= size; ++end) gains[end] = values.explained(0, end);
        // Sums that are equal on paper differ by rounding, which must not decide a tie.
        double squares = 0;
        for (std::size_t i = 0; i < size; ++i) squares += values.explained(i, i + 1);
        tolerance_ = 1e-14 * squares;
        starts_.emplace_back(size, 0);
        while (starts_.size() < most) {
            add_run(values, gains, next);
            gains.swap(next);
        }
    }

    /// Where the last run starts when the first `end` values form `runs` runs.
    [[nodiscard]] std::size_t last_start(std::size_t runs, std::size_t end) const {
        return starts_[runs - 1][end - runs];
    }

private:
    /// The last run starts no earlier for a longer prefix, nor with one more run. Taking the
    /// prefixes from coarse to fine bounds each search from both sides: n log n for one run, and
    /// about n^2 for all of them.
    void add_run(const WeightedValues& values, std::span<const double> gains,
                 std::span<double> next) {
        const std::size_t runs = starts_.size() + 1;
        const std::size_t count = values.size() - runs + 1;
        std::vector<std::uint32_t> starts(count);
        const std::uint32_t* with_fewer = starts_.back().data() + 1;
        for (std::size_t step = std::bit_floor(count); step != 0; step /= 2) {
            for (std::size_t i = step - 1; i < count; i += 2 * step) {
                const std::size_t end = i + runs;
                const std::size_t low =
                    std::max<std::size_t>(with_fewer[i], i >= step ? starts[i - step] : runs - 1);
                const std::size_t high =
                    i + step < count ? std::min<std::size_t>(starts[i + step], end - 1) : end - 1;
                std::size_t best = low;
                double most = gains[low] + values.explained(low, end);
                for (std::size_t start = low + 1; start <= high; ++start) {
                    const double gain = gains[start] + values.explained(start, end);
                    best = gain > most + tolerance_ ? start : best;
                    most = std::max(most, gain);
                }
                starts[i] = static_cast<std::uint32_t>(best);
                next[end] = most;
            }
        }
        starts_.push_back(std::move(starts));
    }

    double tolerance_ = 0;
    std::vector<std::vector<std::uint32_t>> starts_;
};

/// The best `count` clusters, each as its mean and weight; the values themselves if they are fewer.
[[nodiscard]] inline WeightedValues cluster_means(const WeightedValues& values, std::size_t count) {
    if (values.size() <= count) return values;
    const BestRuns best(values, count);
    std::vector<std::size_t> ends(count + 1, values.size());
    for (std::size_t runs = count; runs > 0; --runs) {
        ends[runs - 1] = best.last_start(runs, ends[runs]);
    }
    WeightedValues means;
    for (std::size_t i = 0; i < count; ++i) {
        means.add(values.mean(ends[i], ends[i + 1]), values.weight(ends[i], ends[i + 1]));
    }
    return means;
}

/// How many levels lie in the lower of the best two clusters.
[[nodiscard]] inline std::size_t lower_cluster_size(const WeightedValues& values) {
    return static_cast<std::size_t>(cluster_means(values, 2).weight(0, 1));
}

}  // namespace bni
