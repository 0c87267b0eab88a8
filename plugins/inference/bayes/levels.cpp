#include "levels.hpp"

#include <cmath>

namespace bni::bayes {
namespace {

bool has_large_amounts(const Data& data) {
    return magnitude_of(extent_of(data.values)) == Magnitude::large;
}

}  // namespace

Extent extent_of(std::span<const double> levels) {
    Extent extent;
    for (const double level : levels) extent.include(level);
    return extent;
}

Magnitude magnitude_of(const Extent& extent) {
    constexpr double largest_logarithm = 40;
    // Logarithms of a set of genes reach higher than this; shares and fold changes seldom do.
    constexpr double largest_share = 4;
    // Noise can take an amount a little below zero.
    if (extent.low < -extent.high / 4) return Magnitude::both_signs;
    if (extent.high > largest_logarithm) return Magnitude::large;
    return extent.high < largest_share ? Magnitude::shares : Magnitude::moderate;
}

bool shows_depth(const Data& data) {
    constexpr std::size_t genes_to_normalise_levels = 500;
    if (data.gene_count() >= genes_to_normalise_levels) return true;
    return data.gene_count() >= genes_to_normalise_counts &&
           std::ranges::none_of(data.values,
                                [](double level) { return level > std::floor(level); }) &&
           has_large_amounts(data);
}

bool shows_raw_depth(const Data& data) { return shows_depth(data) && has_large_amounts(data); }

std::vector<double> log_depths(const Call& call, std::span<const SampleIndex> samples,
                               bool are_logarithms) {
    const Data& data = call.data();
    const auto add_if_detected = [&](std::vector<double>& ratios, double level, double usual) {
        if (!are_logarithms && level <= 0) return;
        const double ratio = (are_logarithms ? level : std::log(level)) - usual;
        if (std::isfinite(ratio)) ratios.push_back(ratio);
    };
    std::vector<double> usual(data.gene_count());
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        std::vector<double> detected;
        for (const SampleIndex sample : samples)
            add_if_detected(detected, data.levels(gene)[sample], 0);
        usual[gene] = median_of(std::move(detected));
    });
    std::vector<double> depths(data.sample_count());
    call.parallel_for(samples.size(), [&](std::size_t i) {
        std::vector<double> ratios;
        for (GeneIndex gene = 0; gene < data.gene_count(); ++gene)
            add_if_detected(ratios, data.levels(gene)[samples[i]], usual[gene]);
        depths[samples[i]] = median_of(std::move(ratios));
    });
    return depths;
}

std::vector<double> log_totals(const Data& data, std::span<const SampleIndex> samples) {
    std::vector<double> totals(samples.size());
    for (GeneIndex gene = 0; gene < data.gene_count(); ++gene) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (const double level = data.levels(gene)[samples[i]]; level > 0) totals[i] += level;
        }
    }
    const double usual = median_of(totals);
    std::vector<double> depths(data.sample_count());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double depth = std::log(totals[i] / usual);
        if (std::isfinite(depth)) depths[samples[i]] = depth;
    }
    return depths;
}

bool has_cells_in_pseudotime(const Data& data) {
    return std::ranges::count(data.series, BNI_SERIES_PSEUDOTIME, &Series::kind) > 0;
}

double median_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, upper);
    if (values.size() % 2 == 1) return *upper;
    return (*std::max_element(values.begin(), upper) + *upper) / 2;
}

}  // namespace bni::bayes
