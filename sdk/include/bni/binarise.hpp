// What every binariser does around its own way of splitting one gene.
#pragma once

#include <bni/call.hpp>
#include <functional>
#include <numbers>
#include <numeric>
#include <optional>

namespace bni {

/// A gene's known training levels in rising order. At least two of them differ.
using SortedLevels = std::span<const double>;

struct GeneSplit {
    double threshold = missing;  ///< 1 lies above it; with none, and no `label`, all is 0
    bool unreliable = false;     ///< by the method's own test
    /// For a method without a single threshold. No answer makes the sample missing.
    std::function<std::optional<bool>(double level)> label = {};

    [[nodiscard]] std::optional<bool> operator()(double level) const {
        return label ? label(level) : level > threshold;
    }
};

/// The threshold that leaves the `count` lowest levels, and any that equal them, at 0.
[[nodiscard]] inline double threshold_after(SortedLevels levels, std::size_t count) {
    // Between neighbouring doubles the midpoint can round up to the higher.
    const double middle = std::midpoint(levels[count - 1], levels[count]);
    return middle < levels[count] ? middle : levels[count - 1];
}

/// Interpolates linearly, as R does by default.
[[nodiscard]] inline double quantile_of(SortedLevels levels, double share) {
    const double position = share * static_cast<double>(levels.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(levels[below], levels[std::min(below + 1, levels.size() - 1)],
                     position - static_cast<double>(below));
}

[[nodiscard]] inline double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Maps a gene's range to 0..1, where squares neither overflow nor lose digits to an offset.
struct UnitScale {
    double low;
    double range;

    explicit UnitScale(SortedLevels levels)
        : low(levels.front()), range(levels.back() - levels.front()) {}
    [[nodiscard]] double operator()(double level) const { return (level - low) / range; }
};

/// D^2 / (D^2 + 4), where D is the distance of the two groups' means in pooled standard deviations.
/// That is the share of variance that the split would explain if the groups were of one size, so a
/// rare state is not held against it. 0 if a group is empty.
[[nodiscard]] inline double separation(SortedLevels levels, const GeneSplit& split) {
    const UnitScale unit(levels);
    std::array<double, 2> counts{};
    std::array<double, 2> sums{};
    double squares = 0;
    for (const double level : levels) {
        const bool high = split(level).value_or(level > split.threshold);
        const double value = unit(level);
        counts[high ? 1 : 0] += 1;
        sums[high ? 1 : 0] += value;
        squares += value * value;
    }
    if (counts[0] == 0 || counts[1] == 0) return 0;
    const double within = squares - sums[0] * sums[0] / counts[0] - sums[1] * sums[1] / counts[1];
    const double variance = std::max(within, 0.0) / static_cast<double>(levels.size());
    const double distance = sums[1] / counts[1] - sums[0] / counts[0];
    return distance * distance / (distance * distance + 4 * variance);
}

/// The gene's known levels in the training samples, in the data's order.
[[nodiscard]] inline std::vector<double> training_levels(const Call& call, GeneIndex gene) {
    const std::span<const double> levels = call.data().levels(gene);
    const BitColumn mask = call.inputs().training_mask;
    std::vector<double> kept;
    kept.reserve(levels.size());
    for (std::size_t sample = 0; sample < levels.size(); ++sample) {
        if (std::isinf(levels[sample])) {
            throw UnsupportedInput(call.data().genes[gene] + " has an infinite level");
        }
        if (!std::isnan(levels[sample]) && (mask.empty() || bit_at(mask, sample))) {
            kept.push_back(levels[sample]);
        }
    }
    return kept;
}

/// Labels every sample of a gene, and hands the labels to the host.
inline void add_labels(Call& call, const Split& summary, const GeneSplit& split) {
    const std::span<const double> levels = call.data().levels(summary.gene);
    std::vector<Word> bits(words_for(levels.size()));
    std::vector<Word> known(bits.size());
    for (std::size_t sample = 0; sample < levels.size(); ++sample) {
        if (std::isnan(levels[sample])) continue;
        const std::optional<bool> label = split(levels[sample]);
        set_bit(bits, sample, label.value_or(false));
        set_bit(known, sample, label.has_value());
    }
    call.add_split(summary, bits, known);
}

/// A binariser's whole run. `fit(SortedLevels, GeneIndex)` returns a GeneSplit, and never sees a
/// constant gene, a missing value or a held-out sample.
template <class Fit>
void binarise_genes(Call& call, Fit&& fit) {
    // The separations that halving gives to normal and to evenly spread levels.
    constexpr double of_normal = 2 / std::numbers::pi;
    constexpr double of_even = 0.75;
    call.for_each(call.data().gene_count(), [&](GeneIndex gene) {
        std::vector<double> levels = training_levels(call, gene);
        if (!varies(levels)) {
            const double level = levels.empty() ? missing : levels[0];
            add_labels(call, {gene, BNI_SPLIT_CONSTANT, level, 0}, {level});
            return;
        }
        std::sort(levels.begin(), levels.end());
        const GeneSplit split = fit(SortedLevels(levels), gene);
        const double apart = separation(levels, split);
        const double quality = apart > of_normal ? (apart - of_normal) / (1 - of_normal) : 0;
        const bool reliable = !split.unreliable && apart > of_even;
        add_labels(call, {gene, reliable ? 0 : BNI_SPLIT_UNRELIABLE, split.threshold, quality},
                   split);
    });
}

}  // namespace bni
