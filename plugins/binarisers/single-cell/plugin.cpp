#include <bni/mixture.hpp>
#include <bni/plugin.hpp>

#include "dip.hpp"

namespace bni::single_cell {

constexpr auto confidence =
    real_parameter("confidence", 0.95, {0.5, 0.999999},
                   "The posterior that a level of a bimodal gene needs to become 0 or 1");
constexpr auto tail =
    real_parameter("tail", 0.05, {0, 0.5},
                   "The share of a unimodal gene's levels that become 0, and that become 1");

/// A tenth of the median range of the genes. Less than this counts as no expression.
double noise_level(const Call& call) {
    std::vector<double> ranges(call.data().gene_count());
    if (ranges.empty()) return 0;
    call.parallel_for(call.data().gene_count(), [&](GeneIndex gene) {
        const std::vector<double> levels = training_levels(call, gene);
        const auto [low, high] = std::minmax_element(levels.begin(), levels.end());
        if (!levels.empty()) ranges[gene] = *high - *low;
    });
    std::sort(ranges.begin(), ranges.end());
    return quantile_of(ranges, 0.5) / 10;
}

struct Shape {
    double deviation = 0;
    double excess_kurtosis = 0;

    explicit Shape(SortedLevels levels) {
        double squares = 0;
        double fourths = 0;
        for (const double value : centred(levels)) {
            squares += value * value;
            fourths += value * value * value * value;
        }
        const auto count = static_cast<double>(levels.size());
        deviation = UnitScale(levels).range * std::sqrt(squares / (count - 1));
        excess_kurtosis = count * fourths / (squares * squares) - 3;
    }
};

/// The mixture of a gene that passes all three tests of bimodality.
std::optional<Mixture> two_modes(SortedLevels levels, const Shape& shape) {
    constexpr double least_index = 1.5;
    if (shape.excess_kurtosis >= 1 || dip_statistic(levels) <= critical_dip(levels.size())) {
        return std::nullopt;
    }
    const Mixture mixture(levels, true);
    const GeneSplit split = mixture.split(levels, 0.5);
    const auto is_high = [&](double level) { return split(level).value_or(false); };
    const double share = static_cast<double>(std::count_if(levels.begin(), levels.end(), is_high)) /
                         static_cast<double>(levels.size());
    const double index = (mixture.high.mean - mixture.low.mean) *
                         std::sqrt(share * (1 - share) / mixture.low.variance);
    return index > least_index ? std::optional(mixture) : std::nullopt;
}

/// Where the Gaussian kernel density with the normal-reference bandwidth is highest.
double density_peak(SortedLevels levels, const Shape& shape) {
    constexpr std::size_t steps = 511;
    constexpr double quartiles_per_deviation = 1.349;
    const double from_quartiles =
        (quantile_of(levels, 0.75) - quantile_of(levels, 0.25)) / quartiles_per_deviation;
    const double spread =
        from_quartiles > 0 ? std::min(shape.deviation, from_quartiles) : shape.deviation;
    const double bandwidth = 1.059 * spread * std::pow(static_cast<double>(levels.size()), -0.2);

    // Each level is shared between the two nearest points of a grid.
    const UnitScale unit(levels);
    std::array<double, steps + 2> counts{};
    for (const double level : levels) {
        const double position = unit(level) * steps;
        const auto below = static_cast<std::size_t>(position);
        counts[below] += 1 - (position - static_cast<double>(below));
        counts[below + 1] += position - static_cast<double>(below);
    }
    const double step = unit.range / steps;
    std::array<double, steps + 2> density = counts;
    for (std::size_t distance = 1; distance <= steps; ++distance) {
        constexpr double reach = 6;
        const double z = static_cast<double>(distance) * step / bandwidth;
        if (z > reach) break;
        const double weight = std::exp(-z * z / 2);
        for (std::size_t i = 0; i + distance <= steps; ++i)
            density[i] += weight * counts[i + distance];
        for (std::size_t i = distance; i <= steps; ++i) density[i] += weight * counts[i - distance];
    }
    const auto peak = std::max_element(density.begin(), density.end()) - density.begin();
    return unit.low + step * static_cast<double>(peak);
}

bool is_nearly_all_zero(SortedLevels levels) {
    constexpr double most_zeros = 0.99;
    return static_cast<double>(std::count(levels.begin(), levels.end(), 0.0)) >
           most_zeros * static_cast<double>(levels.size());
}

void run(Call& call) {
    using Label = std::optional<bool>;
    const double needed = call.get(confidence);
    const double share = call.get(tail);
    const double noise = noise_level(call);
    std::atomic<int> discarded = 0;
    std::atomic<int> bimodal = 0;
    std::atomic<int> zero_inflated = 0;
    std::atomic<int> unimodal = 0;
    binarise_genes(call, [&](SortedLevels levels, GeneIndex /*gene*/) -> GeneSplit {
        if (levels.back() - levels.front() < noise || is_nearly_all_zero(levels)) {
            ++discarded;
            return {missing, true, [](double /*level*/) { return Label(); }};
        }
        const Shape shape(levels);
        if (const std::optional<Mixture> mixture = two_modes(levels, shape)) {
            ++bimodal;
            return mixture->split(levels, needed);
        }
        if (density_peak(levels, shape) < noise) {
            ++zero_inflated;
            // A zero may be a dropout, so it does not show that the gene is off.
            return {0, false, [](double level) { return level > 0 ? Label(true) : Label(); }};
        }
        ++unimodal;
        return {missing, true,
                [low = quantile_of(levels, share), high = quantile_of(levels, 1 - share)](
                    double x) { return x < low || x > high ? Label(x > high) : Label(); }};
    });
    call.note("genes by class: " + std::to_string(bimodal) + " bimodal, " +
              std::to_string(zero_inflated) + " zero-inflated, " + std::to_string(unimodal) +
              " unimodal, " + std::to_string(discarded) + " discarded");
}

BNI_PLUGIN(.id = "single-cell", .kind = BNI_KIND_BINARISER,
           .summary =
               "Labels log-normalised single cells as scBoolSeq does, leaving doubt as missing",
           .citation = "Magaña-López et al., PLoS Computational Biology 2024",
           .yields = BNI_YIELDS_DATA, .parameters = {confidence, tail}, .run = run)

}  // namespace bni::single_cell
